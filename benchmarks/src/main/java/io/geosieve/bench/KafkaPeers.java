package io.geosieve.bench;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.Traverser;
import com.hazelcast.jet.Traversers;
import com.hazelcast.jet.aggregate.AggregateOperations;
import com.hazelcast.jet.config.JobConfig;
import com.hazelcast.jet.config.ProcessingGuarantee;
import com.hazelcast.jet.datamodel.KeyedWindowResult;
import com.hazelcast.jet.datamodel.Tuple2;
import com.hazelcast.jet.kafka.KafkaSources;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.ServiceFactories;
import com.hazelcast.jet.pipeline.SinkBuilder;
import com.hazelcast.jet.pipeline.WindowDefinition;
import io.geosieve.connector.kafka.Connections;
import io.geosieve.connector.kafka.KafkaFeed;
import io.geosieve.connector.kafka.TopicConsumer;
import io.geosieve.connector.kafka.TopicWatch;
import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.error.InputException;
import io.geosieve.geo.Matches;
import io.geosieve.geo.RegionIndex;
import io.geosieve.geo.RegionLookup;
import io.geosieve.testbed.Await;
import io.geosieve.testbed.Broker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** What the Kafka benchmark compares with: consumers that parse nothing, and the query on Jet's stock source. */
final class KafkaPeers {
    private static final String INDEX = "index";
    private static final String WINDOWS = "windows";
    private static final String POLL_RECORDS = "2048";

    private KafkaPeers() {}

    /** Fetches the whole topic on every core, and returns the records a second from the first on. */
    static double consume(Broker broker, String topic, long records) {
        return onEveryCore(records, (partitions, drain) -> {
            try (KafkaConsumer<byte[], byte[]> consumer = new KafkaConsumer<>(properties(broker))) {
                consumer.assign(partitions.stream()
                        .map(each -> new TopicPartition(topic, each))
                        .toList());
                drain.accept(() -> consumer.poll(Duration.ofMillis(20)).count());
            }
        });
    }

    /** The same through GeoSieve's feed, which gathers the messages into blocks. None is parsed. */
    static double feed(Broker broker, String topic, long records, boolean plain) {
        Connections connections = new Connections(
                Map.of("bench", Map.of("bootstrap.servers", broker.address(), "max.poll.records", POLL_RECORDS)),
                UnaryOperator.identity());
        Function<KafkaTopic, TopicConsumer> consumers =
                plain ? of -> new PlainConsumer(connections.newConsumer(of)) : connections::newBundleConsumer;
        try (TopicWatch watch =
                new TopicWatch(connections, new KafkaTopic("bench", topic), all -> true, Duration.ofMillis(200))) {
            return onEveryCore(records, (partitions, drain) -> {
                try (Feed feed = new KafkaFeed(
                        watch, consumers, StreamSource.Format.CSV, partitions::contains, List.of(), null)) {
                    drain.accept(() -> feed.poll()
                            .map(read -> read.nextOffset()
                                    - read.offsets().applyAsLong(read.block().offset()))
                            .orElse(0L));
                }
            });
        }
    }

    /** @param reader opens some partitions, and hands over a poll of them that tells how many records it read */
    private static double onEveryCore(long records, BiConsumer<List<Integer>, Consumer<LongSupplier>> reader) {
        AtomicReference<@Nullable Long> began = new AtomicReference<>();
        int threads = Math.min(Fills.PARTITIONS, Runtime.getRuntime().availableProcessors());
        LongAdder read = new LongAdder();
        LongAccumulator ended = new LongAccumulator(Math::max, Long.MIN_VALUE);
        IntStream.range(0, threads).parallel().forEach(thread -> {
            List<Integer> ours = IntStream.range(0, Fills.PARTITIONS)
                    .filter(each -> each % threads == thread)
                    .boxed()
                    .toList();
            reader.accept(ours, poll -> {
                for (long left = records / Fills.PARTITIONS * ours.size(); left > 0; ) {
                    long count = poll.getAsLong();
                    if (count > 0 && began.get() == null) {
                        began.set(System.nanoTime());
                    }
                    left -= count;
                    read.add(count);
                }
                ended.accumulate(System.nanoTime());
            });
        });
        if (read.sum() != records) {
            throw new InputException("A consumer read " + read + " of " + records + " records.");
        }
        return 1e9 * records / (ended.get() - Objects.requireNonNull(began.get()));
    }

    /**
     * Runs the query with an item for each record, on GeoSieve's own index and with the same guarantee, until the windows
     * before a time are out.
     */
    static void stock(
            HazelcastInstance member, Broker broker, String topic, RegionIndex index, WindowLog log, long untilMillis) {
        member.getUserContext().put(INDEX, index);
        member.getUserContext().put(WINDOWS, log);
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(KafkaSources.<byte[], byte[], double[]>kafka(
                        properties(broker), record -> parse(record.value()), topic))
                .withTimestamps(fields -> (long) fields[0], 0)
                .setLocalParallelism(
                        Math.min(Fills.PARTITIONS, Runtime.getRuntime().availableProcessors()))
                .flatMapUsingService(
                        ServiceFactories.nonSharedService(context -> new Locator(context.hazelcastInstance())),
                        Locator::locate)
                .groupingKey(Hit::region)
                .window(WindowDefinition.tumbling(1000))
                .aggregate(AggregateOperations.allOf(
                        AggregateOperations.counting(), AggregateOperations.averagingDouble(Hit::value)))
                .writeTo(SinkBuilder.sinkBuilder("log", context -> (WindowLog) Objects.requireNonNull(
                                context.hazelcastInstance().getUserContext().get(WINDOWS)))
                        .<KeyedWindowResult<Integer, Tuple2<Long, Double>>>receiveFn((sink, row) -> sink.add(
                                row.end(),
                                Objects.requireNonNull(row.result().f0()).doubleValue(),
                                false))
                        .build());
        Job job = member.getJet()
                .newJob(
                        pipeline,
                        new JobConfig()
                                .setProcessingGuarantee(ProcessingGuarantee.EXACTLY_ONCE)
                                .setSnapshotIntervalMillis(1000));
        Await.until(() -> log.hasReached(untilMillis) || job.getFuture().isDone(), () -> "the stock job's results");
        if (job.getFuture().isDone()) {
            job.join();
        }
        job.cancel();
    }

    private static double[] parse(byte[] line) {
        double[] fields = new double[4];
        for (int field = 0, from = 0, at = 0; at <= line.length; at++) {
            if (at == line.length || line[at] == ',') {
                fields[field++] = JavaDoubleParser.parseDouble(line, from, at - from);
                from = at + 1;
            }
        }
        return fields;
    }

    /** The same fetch settings as GeoSieve's source has, and polls of a size that stays in the processor's cache. */
    private static Properties properties(Broker broker) {
        Properties properties = new Properties();
        properties.putAll(broker.clientProperties());
        properties.putAll(Map.of(
                "auto.offset.reset", "earliest",
                "isolation.level", "read_committed",
                "max.poll.records", POLL_RECORDS,
                "fetch.max.bytes", "4194304",
                "fetch.max.wait.ms", "100",
                "receive.buffer.bytes", "-1",
                "key.deserializer", ByteArrayDeserializer.class.getName(),
                "value.deserializer", ByteArrayDeserializer.class.getName()));
        return properties;
    }

    private static final class Locator {
        private final RegionLookup lookup;
        private final Matches matches = new Matches();
        private final double[] lon = new double[1];
        private final double[] lat = new double[1];
        private final double[] altitude = new double[1];

        Locator(HazelcastInstance member) {
            lookup = ((RegionIndex)
                            Objects.requireNonNull(member.getUserContext().get(INDEX)))
                    .newLookup();
        }

        Traverser<Hit> locate(double[] fields) {
            lon[0] = fields[1];
            lat[0] = fields[2];
            lookup.match(lon, lat, altitude, 1, matches);
            Hit[] hits = new Hit[matches.size()];
            for (int pair = 0; pair < hits.length; pair++) {
                hits[pair] = new Hit(matches.region(pair), fields[3]);
            }
            return Traversers.traverseArray(hits);
        }
    }

    private record Hit(int region, double value) {}
}
