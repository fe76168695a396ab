package io.geosieve.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.kafka.Connections;
import io.geosieve.kafka.KafkaFeed;
import io.geosieve.kafka.TopicWatch;
import io.geosieve.model.Position;
import io.geosieve.read.points.TextBlock;
import io.geosieve.stream.Feed;
import io.geosieve.stream.KafkaTopic;
import io.geosieve.stream.StreamSource;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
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

    /** Past any open transaction, so that it is the same before and after the markers are written. */
    private static long endOf(String topic) {
        TopicPartition partition = new TopicPartition(topic, 0);
        try (KafkaConsumer<String, String> consumer =
                broker.newConsumer(Map.of("isolation.level", "read_uncommitted"))) {
            return consumer.endOffsets(List.of(partition)).get(partition);
        }
    }

    private static List<String> consumed(String topic, long from) {
        TopicPartition partition = new TopicPartition(topic, 0);
        List<String> messages = new ArrayList<>();
        long end = endOf(topic);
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

        Reader(String topic, long from) {
            this.topic = topic;
            watch = new TopicWatch(
                    CONNECTIONS, KafkaTopic.parse(broker.url(topic)), partition -> true, Duration.ofMillis(100));
            feed = new KafkaFeed(
                    watch,
                    CONNECTIONS::newBundleConsumer,
                    StreamSource.Format.CSV,
                    partition -> true,
                    List.of(Position.at(0, from)),
                    null);
        }

        /** All that it has read when it is at the topic's end. */
        List<String> catchUp() {
            long end = endOf(topic);
            Await.until(
                    () -> {
                        for (Optional<Feed.Delivery> next = feed.poll(); next.isPresent(); next = feed.poll()) {
                            note(next.get());
                        }
                        return feed.positions().get(0).offset() >= end;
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
