package io.geosieve.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.geosieve.connector.kafka.Connections;
import io.geosieve.connector.kafka.KafkaFeed;
import io.geosieve.connector.kafka.TopicConsumer;
import io.geosieve.connector.kafka.TopicWatch;
import io.geosieve.connector.kafka.Topics;
import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.format.points.TextBlock;
import io.geosieve.model.Position;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The source against a real broker, with Kafka's own consumer as its oracle. */
class KafkaFeedIT {
    private static final Connections CONNECTIONS = new Connections(Map.of(), UnaryOperator.identity());

    @TempDir
    static Path folder;

    private static Broker broker;
    private final Random random = new Random(1);

    @BeforeAll
    static void start() {
        broker = Brokers.start(folder);
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void interleavedTransactionsInEveryCodecReadAsKafkasConsumerReadsThem() {
        broker.ensureTopic("mixed", 1);
        List<KafkaProducer<String, String>> producers = Stream.of("none", "none", "gzip", "snappy", "lz4", "zstd")
                .map(codec -> broker.newProducer(Map.of(
                        "compression.type",
                        codec,
                        "transactional.id",
                        "t" + random.nextInt(),
                        "retry.backoff.ms",
                        "5")))
                .toList();
        producers.forEach(KafkaProducer::initTransactions);
        producers.forEach(KafkaProducer::beginTransaction);
        try (KafkaProducer<String, String> plain = broker.newProducer(Map.of())) {
            for (int step = 0; step < 200; step++) {
                KafkaProducer<String, String> producer = producers.get(random.nextInt(producers.size()));
                send(random.nextInt(4) == 0 ? plain : producer, "mixed", 1 + random.nextInt(300));
                if (random.nextInt(3) == 0) {
                    end(producer);
                    producer.beginTransaction();
                }
            }
            producers.forEach(this::end);
            producers.forEach(KafkaProducer::close);
            send(plain, "mixed", 1);
        }

        for (long from : new long[] {0, 1234, 15_678}) {
            try (Reader reader = new Reader("mixed", from)) {
                assertThat(reader.catchUp()).hasSizeGreaterThan(1000).isEqualTo(consumed("mixed", from));
                assertThat(reader.feed.loss()).isEmpty();
            }
        }
    }

    @Test
    void readingGoesOnUnderANewLeaderEpoch() {
        broker.ensureTopic("lasting", 1);
        send("lasting", 500);
        try (Reader reader = new Reader("lasting", 0)) {
            reader.catchUp();
            broker.restart();
            send("lasting", 500);

            assertThat(reader.catchUp()).hasSize(1000).isEqualTo(consumed("lasting", 0));
            assertThat(reader.feed.loss()).isEmpty();
        }
    }

    @Test
    void deletedRecordsAreReportedAndTheRestIsRead() throws Exception {
        broker.ensureTopic("expired", 1);
        send("expired", 500);
        try (Admin admin = Admin.create(broker.clientProperties())) {
            admin.deleteRecords(Map.of(new TopicPartition("expired", 0), RecordsToDelete.beforeOffset(300)))
                    .all()
                    .get();
        }

        try (Reader reader = new Reader("expired", 100)) {
            assertThat(reader.catchUp()).hasSize(200).isEqualTo(consumed("expired", 300));
            assertThat(reader.feed.loss().orElseThrow()).contains("no longer has offset 100");
        }
    }

    @Test
    void readingGoesOnWhenTheBrokerReturnsAtAnotherAddress() throws IOException {
        assumeTrue(broker instanceof ChildBroker, "a container keeps its port");
        broker.ensureTopic("moved", 1);
        send("moved", 100);
        int later = Ports.free();
        KafkaTopic topic = new KafkaTopic(broker.address() + ",127.0.0.1:" + later, "moved");
        try (Reader reader = new Reader(topic, Position.at(0, 0), CONNECTIONS::newBundleConsumer)) {
            reader.catchUp();
            ((ChildBroker) broker).moveTo(later);
            send("moved", 100);

            assertThat(reader.catchUp()).hasSize(200).isEqualTo(consumed("moved", 0));
            assertThat(reader.feed.loss()).isEmpty();
        }
    }

    @Test
    void feedThatIsBehindAndReceivesNothingSaysSoAndConnectsAgain() throws IOException {
        broker.ensureTopic("starved", 1);
        send("starved", 100);
        AtomicBoolean deaf = new AtomicBoolean(true);
        try (Socket refusing = new Socket();
                Reader reader = new Reader(
                        KafkaTopic.parse(broker.url("starved")),
                        Position.at(0, 0),
                        topic -> CONNECTIONS.newBundleConsumer(
                                deaf.get()
                                        ? new KafkaTopic("127.0.0.1:" + refusing.getLocalPort(), "starved")
                                        : topic))) {
            refusing.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            Await.until(
                    () -> reader.feed.poll().isEmpty() && reader.feed.problem().isPresent(), () -> "a problem");
            assertThat(reader.feed.problem().orElseThrow()).contains("partition 0 is 100 offsets behind");

            deaf.set(false);
            assertThat(reader.catchUp()).isEqualTo(consumed("starved", 0));
            assertThat(reader.feed.problem()).isEmpty();
        }
    }

    @Test
    void topicThatWasMadeAgainIsReadFromItsBeginning() throws Exception {
        KafkaTopic topic = KafkaTopic.parse(broker.url("reborn"));
        broker.ensureTopic("reborn", 1);
        send("reborn", 100);
        StreamSource latest = new StreamSource(
                "id", topic, StreamSource.Format.CSV, Duration.ZERO, Duration.ZERO, StreamSource.LATEST);
        List<Position> saved = new ArrayList<>(new Topics(CONNECTIONS).start(topic, latest));
        // A position without the topic's id, as the first release saved them, holds for the topic that is there.
        try (Reader running = new Reader("reborn", 60)) {
            assertThat(running.catchUp()).isEqualTo(consumed("reborn", 60));
            assertThat(running.feed.loss()).isEmpty();
            saved.addAll(running.feed.positions());

            try (Admin admin = Admin.create(broker.clientProperties())) {
                admin.deleteTopics(List.of("reborn")).all().get();
                Await.until(() -> !topics(admin).contains("reborn"), () -> "the topic's deletion");
            }
            broker.ensureTopic("reborn", 1);
            send("reborn", 300);

            running.messages.clear();
            assertReadsAfresh(running);
        }
        assertThat(saved).extracting(Position::offset).containsExactly(100L, 100L);
        for (Position position : saved) {
            try (Reader resumed = new Reader(topic, position, CONNECTIONS::newBundleConsumer)) {
                assertReadsAfresh(resumed);
            }
        }
    }

    private static void assertReadsAfresh(Reader reader) {
        assertThat(reader.catchUp()).hasSize(300).isEqualTo(consumed("reborn", 0));
        assertThat(reader.feed.loss().orElseThrow()).contains("was made again");
        assertThat(reader.reported).containsSubsequence(0L, 300L);
    }

    private static Set<String> topics(Admin admin) {
        return admin.listTopics()
                .names()
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    private void end(KafkaProducer<String, String> producer) {
        if (random.nextBoolean()) {
            producer.commitTransaction();
        } else {
            producer.abortTransaction();
        }
    }

    private void send(String topic, int messages) {
        try (KafkaProducer<String, String> producer = broker.newProducer(Map.of())) {
            send(producer, topic, messages);
        }
    }

    private void send(KafkaProducer<String, String> producer, String topic, int messages) {
        IntStream.range(0, messages)
                .forEach(i -> producer.send(new ProducerRecord<>(
                        topic, random.nextBoolean() ? null : "key" + i, random.nextLong() + "x".repeat(i))));
        producer.flush();
    }

    private static List<String> consumed(String topic, long from) {
        TopicPartition partition = new TopicPartition(topic, 0);
        List<String> messages = new ArrayList<>();
        long end = Topic.end(broker, topic);
        try (KafkaConsumer<String, String> consumer = broker.newConsumer(Map.of("max.poll.records", "100000"))) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, from);
            Await.until(
                    () -> {
                        consumer.poll(Duration.ofMillis(100))
                                .forEach(message -> messages.add(message.offset() + " " + message.value()));
                        return consumer.position(partition) >= end;
                    },
                    () -> "the consumer's end of " + topic);
        }
        return messages;
    }

    private static final class Reader implements AutoCloseable {
        private final String topic;
        private final TopicWatch watch;
        private final KafkaFeed feed;
        private final List<String> messages = new ArrayList<>();
        private final List<Long> reported = new ArrayList<>();

        Reader(String topic, long from) {
            this(KafkaTopic.parse(broker.url(topic)), Position.at(0, from), CONNECTIONS::newBundleConsumer);
        }

        Reader(KafkaTopic topic, Position from, Function<KafkaTopic, TopicConsumer> consumers) {
            this.topic = topic.topic();
            watch = new TopicWatch(CONNECTIONS, topic, partition -> true, Duration.ofMillis(100));
            feed = new KafkaFeed(watch, consumers, StreamSource.Format.CSV, partition -> true, List.of(from), null);
        }

        /** All that it has read when it is at the topic's end. */
        List<String> catchUp() {
            long end = Topic.end(broker, topic);
            Await.until(
                    () -> {
                        for (Optional<Feed.Delivery> next = feed.poll(); next.isPresent(); next = feed.poll()) {
                            note(next.get());
                        }
                        long offset = feed.positions().get(0).offset();
                        reported.add(offset);
                        return offset >= end;
                    },
                    () -> feed.positions() + " of " + end + ", " + feed.problem());
            return messages;
        }

        @Override
        public void close() {
            feed.close();
            watch.close();
        }

        private void note(Feed.Delivery delivery) {
            TextBlock text = delivery.block();
            long at = text.offset();
            for (String line : new String(text.bytes(), text.from(), text.to() - text.from(), UTF_8).split("\n")) {
                messages.add(delivery.offsets().applyAsLong(at) + " " + line);
                at += line.length() + 1;
            }
        }
    }
}
