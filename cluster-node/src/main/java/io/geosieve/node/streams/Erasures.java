package io.geosieve.node.streams;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.history.Erasure;
import io.geosieve.connector.history.History;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.connector.history.Manifest;
import io.geosieve.connector.push.PushLog;
import io.geosieve.connector.push.PushRecords;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.error.InputException;
import io.geosieve.model.Position;
import io.geosieve.model.Reply;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.runtime.jet.Histories;
import io.geosieve.runtime.jet.HistoryJob;
import io.geosieve.sql.StreamDefinition;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes records out of every place where a stream keeps them. Only one caller in the cluster at a time may work on a stream. */
public final class Erasures {
    private static final Duration POLL = Duration.ofMillis(50);

    /** A history that is behind and has not moved for so long is given up. */
    private static final Duration STALL = Duration.ofSeconds(30);

    private final DataDir dir;
    private final Histories histories;
    private final StartPoints starts;
    private final PushIntake intake;
    private final ErasureFiles files;

    Erasures(DataDir dir, Histories histories, StartPoints starts, PushIntake intake) {
        this.intake = intake;
        this.dir = dir;
        this.histories = histories;
        this.starts = starts;
        files = new ErasureFiles(dir);
    }

    public ErasureFiles files() {
        return files;
    }

    /** Returns a manifest once it has every record that the stream had acknowledged when this was called. */
    public Manifest settle(HistoryPlan plan, StreamSource source, Consumer<String> warnings) {
        HistorySnapshot whole = catchUp(plan, ends(source, warnings));
        while (true) {
            History history = histories.of(plan);
            Manifest manifest = history.manifest();
            if (whole.tails().values().stream()
                    .allMatch(tail -> manifest.tail(tail.partition()).records() >= tail.records())) {
                return manifest;
            }
            history.shelf().call();
            awaitWriter(plan);
        }
    }

    /** For each partition of a push stream, the offset in its log up to which the manifest has it, or without one its end. */
    public List<Long> logOffsets(StreamSource source, @Nullable Manifest manifest) {
        PushLog log = intake.log(source.id());
        return starts.end(source).stream()
                .map(end -> log.offsetOf(
                        manifest == null ? end : manifest.tail(end.partition()).position()))
                .toList();
    }

    /** Takes the records out of the stream's history and log. After a failure, another call goes on with it. */
    public void erase(StreamDefinition stream, ErasureFiles.Pending pending) {
        Erasure erasure = pending.history();
        if (erasure != null) {
            erase(requireNonNull(stream.history()), pending.receipt().statement(), erasure);
        }
        if (pending.logged().size() > 0) {
            StreamSource source = requireNonNull(stream.source());
            if (intake.seal(stream.name(), source) instanceof Reply.Failure failure) {
                throw new InputException(failure.message());
            }
            PushLog log = intake.log(source.id());
            try {
                PushRecords.erase(log, source.format(), pending.logged());
            } catch (IOException e) {
                throw new InputException(log.folder() + " cannot be rewritten: " + e.getMessage(), e);
            }
        }
    }

    private void erase(HistoryPlan plan, String name, Erasure erasure) {
        History history = histories.of(plan);
        dir.change(() -> history.folder().request(name, erasure));
        history.shelf().call();
        try {
            while (history.folder().requests().contains(name)) {
                awaitWriter(plan);
            }
        } catch (IOException e) {
            throw new InputException(history.folder().root() + " cannot be read: " + e.getMessage(), e);
        }
    }

    /** What a history has of a topic that is away, perhaps for good, can still be erased. */
    private List<Position> ends(StreamSource source, Consumer<String> warnings) {
        try {
            return starts.end(source);
        } catch (InputException e) {
            if (source.kafka() == null) {
                throw e;
            }
            warnings.accept(
                    "records that the history has not read from the topic yet are not deleted: " + e.getMessage());
            return List.of();
        }
    }

    private HistorySnapshot catchUp(HistoryPlan plan, List<Position> ends) {
        long least = Long.MAX_VALUE;
        for (long moved = System.nanoTime(); System.nanoTime() - moved < STALL.toNanos(); awaitWriter(plan)) {
            HistorySnapshot view = histories.of(plan).view();
            long behind = ends.stream()
                    .mapToLong(end -> Math.max(
                            0,
                            end.offset() - view.tail(end.partition()).position().offset()))
                    .sum();
            if (behind == 0) {
                return view;
            }
            moved = behind < least ? System.nanoTime() : moved;
            least = Math.min(least, behind);
        }
        throw new InputException("the history of " + plan.stream()
                + " lacks the latest records, so nothing was deleted. SHOW HISTORY tells why");
    }

    private void awaitWriter(HistoryPlan plan) {
        histories.shelf(plan).problemOf(HistoryJob.ARCHIVIST).ifPresent(problem -> {
            throw new InputException(problem);
        });
        LockSupport.parkNanos(POLL.toNanos());
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}
