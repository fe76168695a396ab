package io.geosieve.bench;

import io.geosieve.format.write.Disk;
import io.geosieve.testbed.Broker;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Fills topics with the workload's points, one CSV record a message. */
final class Fills {
    static final int PARTITIONS = 4;
    static final long START_MILLIS = 1_780_000_000_000L;

    private static final int POOL = 1 << 20;
    private static final int TIME_DIGITS = 13;

    private final Broker broker;
    private final Path brokerFolder;

    /** Lines of time,lon,lat,value, whose time is written just before each is sent. */
    private final byte[][] lines = new byte[POOL][];

    private long sent;

    Fills(Broker broker, Path brokerFolder, Pickups pickups) throws IOException {
        this.broker = broker;
        this.brokerFolder = brokerFolder;
        pickups.draw(POOL, (row, lon, lat, value) -> {
            StringBuilder line = new StringBuilder().append(START_MILLIS);
            Workload.appendDecimal(line.append(','), lon, 1_000_000);
            Workload.appendDecimal(line.append(','), lat, 1_000_000);
            Workload.appendDecimal(line.append(','), value, 100);
            lines[(int) row] = line.toString().getBytes(StandardCharsets.US_ASCII);
        });
    }

    /** So many records in each second of event time. */
    void fill(String topic, int seconds, int perSecond) {
        broker.ensureTopic(topic, PARTITIONS);
        try (Producer<byte[], byte[]> producer = newProducer(Map.of())) {
            send(producer, topic, 0, 1000L * seconds, (long) seconds * perSecond);
        }
    }

    /**
     * Fills a topic step by step, each behind an open transaction that holds its first records. A reader of committed
     * records sees a step when that is committed, so the topic can be released faster than any producer could fill it.
     */
    List<Producer<byte[], byte[]>> fillHeld(String topic, List<Long> recordsOfSteps, long stepMillis) {
        broker.ensureTopic(topic, PARTITIONS);
        List<Producer<byte[], byte[]>> gates = new ArrayList<>();
        try (Producer<byte[], byte[]> producer = newProducer(Map.of())) {
            for (long records : recordsOfSteps) {
                long from = gates.size() * stepMillis;
                Producer<byte[], byte[]> gate = newProducer(Map.of(
                        "transactional.id",
                        topic + gates.size(),
                        "transaction.timeout.ms",
                        "900000",
                        "batch.size",
                        "256",
                        "retry.backoff.ms",
                        "5",
                        "metadata.max.age.ms",
                        "900000"));
                gates.add(gate);
                gate.initTransactions();
                gate.beginTransaction();
                send(gate, topic, from, from, PARTITIONS);
                send(producer, topic, from, from + stepMillis, records - PARTITIONS);
            }
        }
        return gates;
    }

    /**
     * Leaves a filled topic as a live one's newest records are: in the page cache, with no gigabytes waiting for the disk.
     * Otherwise a release measures the write-back of the filling.
     */
    void settle(String topic) throws IOException {
        List<Path> segments;
        try (Stream<Path> files = Files.walk(brokerFolder)) {
            segments = files.filter(file -> file.toString().endsWith(".log")).toList();
        }
        for (Path segment : segments) {
            Disk.sync(segment);
        }
        for (Path segment : segments) {
            if (brokerFolder.relativize(segment).toString().contains(topic + "-")) {
                Files.copy(segment, OutputStream.nullOutputStream());
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The runs compare their counts.
    private void send(Producer<byte[], byte[]> producer, String topic, long from, long to, long records) {
        for (long record = 0; record < records; record++) {
            byte[] line = lines[(int) (sent++ % POOL)];
            long time = START_MILLIS + from + record * (to - from) / records;
            for (int digit = TIME_DIGITS - 1; digit >= 0; digit--, time /= 10) {
                line[digit] = (byte) ('0' + time % 10);
            }
            producer.send(new ProducerRecord<>(topic, (int) (record % PARTITIONS), null, line));
        }
        producer.flush();
    }

    private Producer<byte[], byte[]> newProducer(Map<String, Object> more) {
        Map<String, Object> properties = broker.clientProperties();
        properties.putAll(Map.of("linger.ms", "100", "batch.size", "262144"));
        properties.putAll(more);
        return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    }
}
