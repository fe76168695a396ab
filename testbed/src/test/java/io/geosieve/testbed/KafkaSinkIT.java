package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.jet.config.JobConfig;
import com.hazelcast.jet.config.ProcessingGuarantee;
import com.hazelcast.jet.core.test.TestInbox;
import com.hazelcast.jet.core.test.TestOutbox;
import com.hazelcast.jet.core.test.TestProcessorContext;
import io.geosieve.client.GeoSieve;
import io.geosieve.connector.kafka.Connections;
import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.runtime.jet.KafkaSink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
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
    private static final String PATIENT = "300000";

    @TempDir
    static Path folder;

    private static Broker broker;
    private static Members members;
    private static GeoSieve geo;
    private final List<String> losses = new ArrayList<>();

    @BeforeAll
    static void start() throws Exception {
        broker = new ChildBroker(
                folder.resolve("broker"),
                Map.of(
                        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                        "allow.everyone.if.no.acl.found", "true",
                        "transaction.max.timeout.ms", PATIENT,
                        "transaction.abort.timed.out.transaction.cleanup.interval.ms", "50"),
                false);
        String connection = "  %s: {brokers: '" + broker.address() + "', properties: {transaction.timeout.ms: '%s'}}\n";
        Path config = Files.writeString(
                folder.resolve("member.yaml"),
                "kafka:\n" + connection.formatted("patient", PATIENT) + connection.formatted("hasty", "100"));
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

        assertRefused(broker.url("limited"), "transaction.max.timeout.ms", "transaction.timeout.ms", "900000");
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
                assertRefused("kafka://patient/guarded", "ACL", "Write on the topic");
                assertRefused("kafka://patient/open", "ACL", "transactional ids", "jet.job-");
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

        assertRefused("kafka://patient/compacted", "cleanup.policy", "no key");
        geo.execute(
                "CREATE QUERY keyed INTO 'kafka://patient/compacted' AS SELECT COUNT(*) FROM fleet [WINDOW 10s]; DROP QUERY keyed");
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
    void rowsAfterASnapshotWithoutRowsAreWrittenOnce() throws Exception {
        broker.ensureTopic("once", 1);
        try (Execution first = new Execution("once", PATIENT, List.of())) {
            first.write("a");
            List<Object> saved = first.prepare();
            first.sink.snapshotCommitFinish(true);
            // This snapshot never completes.
            first.prepare();
            first.write("b");
            awaitWritten("once", "b");
            // Its member dies, so the first is not closed, which would abort its transaction.
            try (Execution second = new Execution("once", PATIENT, saved)) {
                second.write("b");
                second.commit();
            }
        }

        assertThat(committed("once")).containsExactly("a", "b");
        assertThat(losses).isEmpty();
    }

    @Test
    void secondRecoveryFromOneSnapshotReportsNoLoss() throws Exception {
        broker.ensureTopic("twice", 1);
        List<Object> saved;
        try (Execution first = new Execution("twice", PATIENT, List.of())) {
            first.write("a");
            saved = first.prepare();
        }
        try (Execution second = new Execution("twice", PATIENT, saved)) {
            second.write("b");
        }
        try (Execution third = new Execution("twice", PATIENT, saved)) {
            third.write("b");
            third.commit();
        }

        assertThat(committed("twice")).containsExactly("a", "b");
        assertThat(losses).isEmpty();
    }

    @Test
    void rowsOfATransactionThatTimedOutAreReported() throws Exception {
        broker.ensureTopic("overdue", 1);
        List<Object> saved;
        try (Execution first = new Execution("overdue", "3000", List.of())) {
            first.write("a");
            saved = first.prepare();
        }
        assertThat(committed("overdue")).isEmpty();
        try (Execution second = new Execution("overdue", PATIENT, saved)) {
            second.write("b");
            second.commit();
        }

        assertThat(committed("overdue")).containsExactly("b");
        assertThat(losses).singleElement().asString().contains("overdue", "transaction.timeout.ms");
    }

    @Test
    void lostRowsShowInTheQuerysState() {
        broker.ensureTopic("source", 1);
        broker.ensureTopic("lossy", 1);
        geo.execute("CREATE STREAM source FROM '" + broker.url("source") + "' WITH (format = 'csv', " + Fleet.OPTIONS
                + ")");
        geo.execute("CREATE QUERY lossy INTO 'kafka://hasty/lossy' AS SELECT vid FROM source EMIT REALTIME");
        Fleet fleet = new Fleet();
        try (KafkaProducer<String, String> producer = broker.newProducer(Map.of())) {
            // Rows come far enough apart for a transaction to time out between its last row and the snapshot.
            Await.until(
                    () -> {
                        Traffic.produce(
                                producer,
                                "source",
                                1,
                                List.of(fleet.next(1).get(0).csv()));
                        LockSupport.parkNanos(Duration.ofMillis(2300).toNanos());
                        return geo.query("SHOW QUERIES").toList().toString().contains("are missing from the topic");
                    },
                    members::logs);
        }
        geo.execute("DROP QUERY lossy");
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

    /** The sink between two restarts of its job, called as Jet calls it. */
    private final class Execution implements AutoCloseable {
        private final TestOutbox outbox = new TestOutbox(new int[0], 16);
        private final KafkaSink sink;

        Execution(String topic, String timeoutMillis, List<Object> snapshot) throws Exception {
            Connections connections = new Connections(
                    Map.of(
                            "own",
                            Map.of("bootstrap.servers", broker.address(), "transaction.timeout.ms", timeoutMillis)),
                    UnaryOperator.identity());
            sink = new KafkaSink(
                    new KafkaTopic("own", topic),
                    connections,
                    (String row) -> new ProducerRecord<>(topic, row),
                    losses::add);
            sink.init(
                    outbox,
                    new TestProcessorContext()
                            .setProcessingGuarantee(ProcessingGuarantee.EXACTLY_ONCE)
                            .setJobConfig(new JobConfig().setName(topic))
                            .setVertexName("sink"));
            if (!snapshot.isEmpty()) {
                sink.restoreFromSnapshot(new TestInbox(snapshot));
            }
            sink.tryProcess();
        }

        void write(String row) {
            TestInbox inbox = new TestInbox(List.of(row));
            sink.process(0, inbox);
            assertThat(inbox.isEmpty()).isTrue();
        }

        List<Object> prepare() {
            assertThat(sink.snapshotCommitPrepare()).isTrue();
            List<Object> entries = new ArrayList<>(outbox.snapshotQueue());
            outbox.snapshotQueue().clear();
            outbox.reset();
            return entries;
        }

        void commit() {
            prepare();
            sink.snapshotCommitFinish(true);
        }

        @Override
        public void close() throws Exception {
            sink.close();
        }
    }
}
