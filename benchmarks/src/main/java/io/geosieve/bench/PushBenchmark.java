package io.geosieve.bench;

import io.geosieve.client.GeoSieve;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.testbed.Await;
import io.geosieve.testbed.Broker;
import io.geosieve.testbed.ChildBroker;
import io.geosieve.testbed.Members;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benchmarks/run push}. */
@Command(name = "push", description = "Records pushed to one member, by the SDK and by POSTs, beside Kafka.")
final class PushBenchmark implements Callable<Integer> {
    private static final int CONNECTIONS = 64;

    /** The JIT compiler shares the cores with a thread for each connection, so it takes long to get through the HTTP code. */
    private static final int WARMING_POST_RUNS = 6;

    @Mixin
    private Workload workload = new Workload();

    @Option(names = "--rows", description = "Records of a run through the SDK, in whole hundreds of thousands.")
    private int rows = 4_000_000;

    @Option(names = "--posts", description = "POSTs of a run.")
    private int posts = 60_000;

    @Option(names = "--repeat", description = "Runs after those that warm up; the median counts.")
    private int repeats = 3;

    @Option(names = "--no-peer", description = "Leave Kafka out.")
    private boolean noPeer;

    @Option(names = "--java-options", description = "Of the member.")
    private String javaOptions = "-Xms1g -Xmx1g";

    @Option(names = "--folder", paramLabel = "DIR", description = "Where the data is kept. Its disk's syncs count.")
    private Path parent = Path.of(System.getProperty("java.io.tmpdir"));

    private final Figures figures = new Figures("figure", "value");

    @Override
    public Integer call() throws Exception {
        if (rows < 1 || rows % PushLoad.PER_SECOND != 0 || posts < 1 || repeats < 1) {
            throw new UsageException("--rows must be a multiple of 100000, and it, --posts and --repeat above 0.");
        }
        PushLoad load = new PushLoad(workload.pickups());
        Path folder = Files.createTempDirectory(parent, "geosieve-push");
        try {
            geosieve(folder, load);
            if (!noPeer) {
                kafka(folder, load);
            }
        } finally {
            DataDir.delete(folder);
        }
        figures.print();
        return 0;
    }

    private void geosieve(Path folder, PushLoad load) throws Exception {
        try (Members member = new Members(folder, List.of("127.0.0.1"), javaOptions);
                GeoSieve geo = member.startAll().connect()) {
            double seconds = Run.medianAfter(
                    1,
                    repeats,
                    () -> stored(member, geo, rows, () -> {
                        long began = System.nanoTime();
                        load.send(geo, 0, rows / PushLoad.PER_SECOND);
                        return (System.nanoTime() - began) / 1e9;
                    }));
            figures.report("GeoSieve, records/s through the SDK", "records_per_s", rows / seconds);
            URI route = URI.create(member.url(0) + "api/v1/streams/points");
            List<byte[]> bodies = IntStream.range(0, posts).mapToObj(load::line).toList();
            seconds = Run.medianAfter(
                    WARMING_POST_RUNS,
                    repeats,
                    () -> stored(member, geo, posts, () -> PostLoad.post(route, bodies, CONNECTIONS)));
            figures.report("GeoSieve, one-record POSTs/s over 64 connections", "posts_per_s", posts / seconds);
        }
    }

    /** Pushes into a new stream, and then counts what a query reads back from it. */
    private static double stored(Members member, GeoSieve geo, long records, Callable<Double> push) throws Exception {
        PushLoad.createStream(geo, "lateness = '1h', idle = '200ms'");
        double seconds = push.call();
        AtomicLong counted = new AtomicLong();
        // The window stays open, and is given as provisional once the stream is read to its end.
        geo.execute("CREATE QUERY stored AS SELECT COUNT(*) AS n FROM points [WINDOW INTERVAL '1' DAY]");
        geo.subscribeFromStart("stored", row -> counted.set(row.integer("n")));
        Await.until(() -> counted.get() > 0, member::logs);
        requireStored(records, counted.get());
        geo.execute("DROP QUERY stored; DROP STREAM points");
        return seconds;
    }

    private void kafka(Path folder, PushLoad load) throws Exception {
        List<byte[]> lines =
                IntStream.range(0, PushLoad.PER_SECOND).mapToObj(load::line).toList();
        try (Broker broker = new ChildBroker(folder.resolve("broker"), Map.of(), true)) {
            broker.ensureTopic("points", 1);
            double seconds = Run.medianAfter(1, repeats, () -> produce(broker, lines, rows, Integer.MAX_VALUE, 5));
            figures.report("Kafka with acks=all, records/s", "kafka_records_per_s", rows / seconds);
            seconds = Run.medianAfter(1, repeats, () -> produce(broker, lines, posts, CONNECTIONS, 0));
            figures.report("Kafka, with 64 records under way", "kafka_single_records_per_s", posts / seconds);
            try (Consumer<String, String> consumer = broker.newConsumer(Map.of())) {
                TopicPartition partition = new TopicPartition("points", 0);
                requireStored(
                        (1L + repeats) * (rows + posts),
                        consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L));
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The topic's end is checked.
    private static double produce(Broker broker, List<byte[]> lines, int records, int underWay, int lingerMillis) {
        Map<String, Object> properties = broker.clientProperties();
        properties.putAll(Map.of("acks", "all", "linger.ms", lingerMillis, "batch.size", 1 << 18));
        try (Producer<byte[], byte[]> producer =
                new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.partitionsFor("points");
            Semaphore room = new Semaphore(underWay);
            long began = System.nanoTime();
            for (int record = 0; record < records; record++) {
                room.acquireUninterruptibly();
                producer.send(
                        new ProducerRecord<>("points", lines.get(record % lines.size())),
                        (written, failure) -> room.release());
            }
            producer.flush();
            return (System.nanoTime() - began) / 1e9;
        }
    }

    private static void requireStored(long sent, long stored) {
        if (stored != sent) {
            throw new InputException(sent + " records were sent, and " + stored + " are stored.");
        }
    }
}
