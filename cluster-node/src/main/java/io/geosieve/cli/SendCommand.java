package io.geosieve.cli;

import io.geosieve.connection.Connection;
import io.geosieve.connection.Producer;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.PointFiles;
import io.geosieve.format.points.Rejects;
import io.geosieve.model.Reply;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code geosieve send}. */
@Command(
        name = "send",
        description = "Read files as join does, and push their records into a stream. Columns match by name.",
        footer = "%nExample:%n  geosieve send fleet examples/trips.csv --rate 500 --cluster 127.0.0.1:5701")
final class SendCommand implements Runnable {
    /** Under --rate, records go out in batches of about this long. */
    private static final long PACE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    @Parameters(index = "0", paramLabel = "STREAM", description = "One that was created without FROM.")
    private String stream = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "FILE",
            description = "CSV, JSON or Parquet files, plain or gzip; folders; - for stdin.")
    private List<Path> inputs = new ArrayList<>();

    @Option(
            names = "--rate",
            paramLabel = "N",
            description = "Records a second. Default: as fast as the cluster takes them.")
    private double rate = Double.POSITIVE_INFINITY;

    @Mixin
    private ClusterFlags cluster;

    @Mixin
    private PointFlags points;

    @Option(names = "--rejects", paramLabel = "FILE", description = "Write each rejected row with its line and reason.")
    private @Nullable Path rejectsFile;

    private final Terminal terminal;
    private long startNanos;
    private long added;

    SendCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        if (!(rate > 0)) {
            throw new UsageException("--rate must be above 0");
        }
        List<Path> paths = PointFiles.expand(inputs);
        try (OutputFiles files = new OutputFiles(paths);
                Connection connection = cluster.connect()) {
            Rejects rejects = new Rejects(false, files.rejects(rejectsFile));
            Producer producer = new Producer(connection, stream);
            List<RecordSource.Target> targets = targets(producer.define());
            List<RecordSource> sources = paths.stream()
                    .map(path -> new RecordSource(path, targets, points, terminal::warn))
                    .toList();
            List<PointSource> opened = PointFiles.openEach(
                    paths,
                    terminal.in(),
                    sources.stream().map(RecordSource::options).toList(),
                    rejects,
                    terminal::warn);
            Thread farewell = new Thread(() -> report(rejects, producer), "geosieve-ctrl-c");
            Runtime.getRuntime().addShutdownHook(farewell);
            try {
                for (int i = 0; i < sources.size(); i++) {
                    sources.get(i).read(opened.get(i), record -> send(record, producer), producer::flush);
                }
                files.commit();
            } finally {
                producer.reset();
                if (Signals.withdraw(farewell)) {
                    report(rejects, producer);
                }
            }
        }
    }

    private static List<RecordSource.Target> targets(Reply.Defined stream) {
        ZoneId zone = ZoneId.of(stream.zone());
        List<RecordSource.Target> targets = new ArrayList<>();
        for (int i = 0; i < stream.names().size(); i++) {
            targets.add(new RecordSource.Target(
                    stream.names().get(i),
                    ValueType.valueOf(stream.types().get(i)),
                    stream.roles().get(i),
                    zone));
        }
        if (stream.takesAny()) {
            targets.add(new RecordSource.Target(null, ValueType.ANY, "", zone));
        }
        return targets;
    }

    private void report(Rejects rejects, Producer producer) {
        long sent = producer.acknowledged();
        rejects.warnings().forEach(terminal::warn);
        terminal.say(String.format(Locale.ROOT, "sent %,d %s to %s", sent, sent == 1 ? "record" : "records", stream));
        if (producer.isInDoubt()) {
            terminal.warn("it is unknown whether the batch after them was stored");
        }
    }

    private void send(Map<String, @Nullable Object> record, Producer producer) {
        if (added == 0) {
            startNanos = System.nanoTime();
        }
        long due = (long) (added++ / rate * 1e9);
        if (due - (System.nanoTime() - startNanos) > PACE_NANOS) {
            producer.flush();
            while (due > System.nanoTime() - startNanos) {
                LockSupport.parkNanos(due - (System.nanoTime() - startNanos));
            }
        }
        producer.add(record);
    }
}
