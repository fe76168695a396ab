package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.client.GeoSieve;
import io.geosieve.connector.kafka.Connections;
import io.geosieve.connector.kafka.KafkaWriter;
import io.geosieve.connector.kafka.RowMessages;
import io.geosieve.connector.rows.RowEntry;
import io.geosieve.connector.rows.RowLogs;
import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.data.Column;
import io.geosieve.log.Log;
import io.geosieve.log.LogWriter;
import io.geosieve.model.RowCodec;
import io.geosieve.plan.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code INTO} against a broker with ACLs, which allows transactions of five minutes and soon aborts overdue ones. */
class KafkaSinkIT {
    @TempDir
    static Path folder;

    private static Broker broker;
    private static Members members;
    private static GeoSieve geo;

    @BeforeAll
    static void start() throws Exception {
        broker = new ChildBroker(
                folder.resolve("broker"),
                Map.of(
                        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                        "allow.everyone.if.no.acl.found", "true",
                        "transaction.max.timeout.ms", "300000",
                        "transaction.abort.timed.out.transaction.cleanup.interval.ms", "50"),
                false);
        String connection = "  %s: {brokers: '" + broker.address() + "', properties: {transaction.timeout.ms: '%s'}}\n";
        Path config = Files.writeString(
                folder.resolve("member.yaml"), "kafka:\n" + connection.formatted("patient", "900000"));
        members = Members.of(folder, 1, "--config", config.toString());
        geo = members.startAll().connect();
        geo.execute("CREATE STREAM fleet WITH (" + Fleet.OPTIONS + ")");
    }

    @AfterAll
    static void stop() {
        geo.close();
        members.close();
        broker.close();
    }

    @Test
    void timeoutAboveTheBrokersLimitIsRefused() {
        broker.ensureTopic("limited", 1);

        assertRefused("kafka://patient/limited", "transaction.max.timeout.ms", "transaction.timeout.ms", "900000");
    }

    @Test
    void missingAclsAreNamed() throws Exception {
        broker.ensureTopic("guarded", 1);
        broker.ensureTopic("open", 1);
        AclBinding readOnly = onlyDescribe(ResourceType.TOPIC, "guarded");
        AclBinding noTransactions = onlyDescribe(ResourceType.TRANSACTIONAL_ID, "jet.job-");
        try (Admin admin = Admin.create(broker.clientProperties())) {
            admin.createAcls(List.of(readOnly, noTransactions)).all().get();
            try {
                awaitAcl(admin, noTransactions, true);
                assertRefused(broker.url("guarded"), "ACL", "Write on the topic");
                assertRefused(broker.url("open"), "ACL", "transactional ids", "jet.job-");
            } finally {
                admin.deleteAcls(List.of(noTransactions.toFilter())).all().get();
                awaitAcl(admin, noTransactions, false);
            }
        }
    }

    @Test
    void compactedTopicTakesOnlyRowsWithAKey() throws Exception {
        try (Admin admin = Admin.create(broker.clientProperties())) {
            admin.createTopics(List.of(
                            new NewTopic("compacted", 1, (short) 1).configs(Map.of("cleanup.policy", "compact"))))
                    .all()
                    .get();
        }

        assertRefused(broker.url("compacted"), "cleanup.policy", "no key");
        geo.execute("CREATE QUERY keyed INTO '" + broker.url("compacted")
                + "' AS SELECT COUNT(*) FROM fleet [WINDOW 10s]; DROP QUERY keyed");
    }

    @Test
    void singleBrokerWithATransactionLogOfThreeReplicasIsRefused() {
        try (Broker single = new ChildBroker(
                folder.resolve("single"), Map.of("transaction.state.log.replication.factor", "3"), false)) {
            single.ensureTopic("out", 1);

            assertRefused(single.url("out"), "transaction.state.log.replication.factor");
        }
    }

    @Test
    void writerThatDiedJustAfterACommitRepeatsNothing() throws Exception {
        broker.ensureTopic("after", 1);
        log("after", 1);
        write("after");
        append(logs().commits("after"), noteBeforeCommit("after"));
        log("after", 2);

        assertThat(write("after")).isEmpty();
        assertThat(committed("after")).isEqualTo(messages(1, 2));
    }

    @Test
    void writerThatDiedJustBeforeACommitLosesNothing() throws Exception {
        for (String plan : List.of("twin", "before")) {
            broker.ensureTopic(plan, 1);
            log(plan, 1);
        }
        write("twin");
        KafkaProducer<String, String> dying = broker.newProducer(
                Map.of("transactional.id", "jet.job-geosieve.before", "transaction.timeout.ms", "3000"));
        dying.initTransactions();
        dying.beginTransaction();
        dying.send(new ProducerRecord<>("before", messages(1).get(0))).get();
        dying.close(Duration.ZERO);
        logs().commits("before").create();
        append(logs().commits("before"), noteBeforeCommit("twin"));

        assertThat(write("before")).isEmpty();
        assertThat(committed("before")).isEqualTo(messages(1));
        assertThat(read("before", "read_uncommitted")).isEqualTo(messages(1, 1));
    }

    @Test
    void rowsThatRetentionDeletedFirstAreReported() throws Exception {
        broker.ensureTopic("passed", 1);
        log("passed", 1);
        log("passed", 2);
        LogWriter retention = logs().rows("passed").writer(1);
        retention.open();
        retention.trim(Duration.ofDays(1), 0, Long.MAX_VALUE);
        log("passed", 3);

        assertThat(write("passed").orElseThrow()).contains("2 rows are missing from the topic");
        assertThat(committed("passed")).isEqualTo(messages(3));
    }

    @Test
    void outageOfTheBrokerHoldsUpNoSubscriberAndLosesNoRowNorDoesAReplacement() {
        broker.ensureTopic("outage", 1);
        String query = "CREATE OR REPLACE QUERY kept INTO '" + broker.url("outage") + "' AS SELECT n FROM numbers";
        geo.execute("CREATE STREAM numbers WITH (columns = 'n BIGINT'); " + query);
        Tape tape = Tape.of(geo, "kept");
        geo.stream("numbers").send(List.of(Map.of("n", 1)));
        awaitWritten("outage", "{\"n\":1,\"note\":\"exact\"}");

        broker.close();
        try {
            geo.stream("numbers").send(List.of(Map.of("n", 2)));
            Await.until(
                    () -> geo.query("SHOW QUERIES").toList().toString().contains("written to Kafka"), members::logs);
            geo.stream("numbers").send(List.of(Map.of("n", 3)));
            Await.until(() -> tape.rows.size() == 3, members::logs);
            assertThatThrownBy(() -> geo.execute("CREATE OR REPLACE QUERY kept AS SELECT n FROM numbers"))
                    .hasMessageContaining("not in Kafka yet");
        } finally {
            broker.restart();
        }
        Await.until(() -> committed("outage").size() >= 3, members::logs);
        geo.stream("numbers").send(List.of(Map.of("n", 4)));
        geo.execute(query);
        geo.stream("numbers").send(List.of(Map.of("n", 5)));

        Await.until(() -> committed("outage").size() >= 5, members::logs);
        assertThat(committed("outage"))
                .isEqualTo(Stream.of(1, 2, 3, 4, 5)
                        .map("{\"n\":%d,\"note\":\"exact\"}"::formatted)
                        .toList());
        geo.execute("DROP QUERY kept");
    }

    private static void assertRefused(String url, String... words) {
        assertThatThrownBy(() -> geo.execute(
                        "CREATE OR REPLACE QUERY q INTO '" + url + "' AS SELECT vid FROM fleet EMIT REALTIME"))
                .hasMessageContainingAll(words);
    }

    /** A resource that has an ACL allows nothing else. */
    private static AclBinding onlyDescribe(ResourceType type, String prefix) {
        return new AclBinding(
                new ResourcePattern(type, prefix, PatternType.PREFIXED),
                new AccessControlEntry("User:ANONYMOUS", "*", AclOperation.DESCRIBE, AclPermissionType.ALLOW));
    }

    private static void awaitAcl(Admin admin, AclBinding acl, boolean present) {
        Await.until(
                () -> present
                        == admin.describeAcls(acl.toFilter())
                                .values()
                                .toCompletionStage()
                                .toCompletableFuture()
                                .join()
                                .contains(acl),
                acl::toString);
    }

    private static void awaitWritten(String topic, String value) {
        Await.until(() -> read(topic, "read_uncommitted").contains(value), () -> value + " in " + topic);
    }

    /** Waits until no transaction is open. */
    private static List<String> committed(String topic) {
        return read(topic, "read_committed");
    }

    private static List<String> read(String topic, String isolation) {
        TopicPartition partition = new TopicPartition(topic, 0);
        long end = Topic.end(broker, topic);
        List<String> values = new ArrayList<>();
        try (KafkaConsumer<String, String> consumer =
                broker.newConsumer(Map.of("isolation.level", isolation, "fetch.max.wait.ms", "50"))) {
            consumer.assign(List.of(partition));
            Await.until(
                    () -> {
                        consumer.poll(Duration.ofMillis(100)).forEach(message -> values.add(message.value()));
                        return consumer.position(partition) >= end;
                    },
                    () -> "the end of " + topic);
        }
        return values;
    }

    private static RowLogs logs() throws IOException {
        return new RowLogs(Files.createDirectories(folder.resolve("own-logs")));
    }

    /** Adds a row to the log of a plan, which is named as its topic is. */
    private static void log(String plan, long number) throws IOException {
        logs().rows(plan).create();
        append(
                logs().rows(plan),
                new RowEntry(number, 1, false, Long.MIN_VALUE, new long[0], RowCodec.encode(List.of(List.of(number))))
                        .toBytes());
    }

    private static void append(Log log, byte[] entry) throws IOException {
        LogWriter writer = log.writer(1 << 20);
        writer.open();
        writer.append(entry);
        writer.sync();
    }

    /** Runs a writer until the topic has the whole log, and returns what it says is lost. */
    private static Optional<String> write(String plan) throws Exception {
        Output rows = new Output(null, List.of(new Column("n", Column.Type.INTEGER)), List.of(), List.of());
        KafkaWriter.Target target =
                new KafkaWriter.Target(plan, new KafkaTopic(broker.address(), plan), new RowMessages(plan, rows));
        RowLogs logs = logs();
        logs.commits(plan).create();
        try (KafkaWriter writer = new KafkaWriter(target, logs, new Connections(Map.of(), UnaryOperator.identity()))) {
            Await.until(() -> !isBehind(plan, logs), () -> writer.problem().toString());
            return writer.loss();
        }
    }

    private static boolean isBehind(String plan, RowLogs logs) {
        try {
            return KafkaWriter.isBehind(plan, logs);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What a writer has noted last but one, which is just before its last commit. */
    private static byte[] noteBeforeCommit(String plan) throws IOException {
        Log commits = logs().commits(plan);
        ByteBuffer note = commits.reader(commits.end() - 2).read(1).get(0).bytes();
        byte[] bytes = new byte[note.remaining()];
        note.get(bytes);
        return bytes;
    }

    private static List<String> messages(long... numbers) {
        return LongStream.of(numbers).mapToObj(n -> "{\"n\":" + n + "}").toList();
    }
}
