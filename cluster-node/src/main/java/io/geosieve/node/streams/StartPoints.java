package io.geosieve.node.streams;

import io.geosieve.connector.LiveSource;
import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.connector.history.Lookback;
import io.geosieve.connector.kafka.Topics;
import io.geosieve.connector.stream.StreamLog;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.model.Position;
import io.geosieve.plan.Branch;
import io.geosieve.plan.PlanNode;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.runtime.SourceProgress;
import io.geosieve.runtime.jet.Histories;
import io.geosieve.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Works out where in its streams a new plan begins, also one that takes another's place. Thread-safe. */
final class StartPoints {
    private static final Duration HISTORY_PATIENCE = Duration.ofSeconds(2);

    private final Function<StreamSource, StreamLog> logs;
    private final Topics topics;
    private final Histories histories;

    StartPoints(Function<StreamSource, StreamLog> logs, Topics topics, Histories histories) {
        this.logs = logs;
        this.topics = topics;
        this.histories = histories;
    }

    /** Where a new reader of the stream begins. */
    List<Position> start(StreamSource source) {
        return source.kafka() != null
                ? topics.start(source.kafka(), source)
                : logs.apply(source).start(source);
    }

    /** Where the stream ends now. */
    List<Position> end(StreamSource source) {
        return start(new StreamSource(
                source.id(),
                source.kafka(),
                source.format(),
                source.lateness(),
                source.idle(),
                StreamSource.LATEST,
                source.push(),
                source.query()));
    }

    /** Whether a new plan would begin at the stream's end. */
    boolean hasNoBacklog(StreamSource source) {
        if (source.kafka() == null) {
            StreamLog log = logs.apply(source);
            return source.start() == StreamSource.LATEST || log.first() == log.end();
        }
        return start(source).stream().mapToLong(Position::offset).sum()
                == end(source).stream().mapToLong(Position::offset).sum();
    }

    Checkpoint fresh(StreamPlan plan, Consumer<String> warnings) {
        // Two scans of one stream begin at the same record, or a stream would not join with itself.
        Map<String, List<Position>> starts = new HashMap<>();
        return new Checkpoint(plan.sources().stream()
                .map(live -> fresh(
                        plan, live, starts.computeIfAbsent(live.stream().id(), id -> start(live.stream())), warnings))
                .toList());
    }

    /** For a plan that takes the place of one that has stopped at the old checkpoint. It may name the old plan's state files. */
    Checkpoint successor(StreamPlan plan, Checkpoint old, Checkpoint fresh, Consumer<String> warnings) {
        if (!old.sources().stream()
                .map(SourceProgress::streamId)
                .toList()
                .equals(plan.streams().stream().map(StreamSource::id).toList())) {
            if (plan.hasLanes()) {
                warnings.accept(otherTracks(plan));
            }
            if (old.sources().stream()
                    .anyMatch(source -> plan.streams().stream()
                            .anyMatch(stream -> stream.id().equals(source.streamId())))) {
                warnings.accept(
                        plan.name()
                                + " reads other streams than the query that it replaces, so it begins in each as a new query does");
            }
            return fresh;
        }
        List<PlanNode> stateful = plan.plan().stateful();
        if (plan.streams().size() == 1
                && (stateful.isEmpty()
                        || (stateful.size() == 1
                                && plan.plan().branches().get(0).windows().isPresent()))) {
            return new Checkpoint(List.of(rereading(plan, old.source(0), fresh.source(0), warnings)));
        }
        List<SourceProgress> sources = new ArrayList<>();
        for (Branch branch : plan.plan().branches()) {
            SourceProgress before = old.source(branch.number());
            Optional<SourceProgress> heir = before.heir(branch);
            if (heir.isEmpty() && branch.keyed() != null) {
                warnings.accept(otherTracks(plan));
            }
            sources.add(plan.lookback() != null ? fresh.source(0) : heir.orElseGet(() -> before.successor(null)));
        }
        if (stateful.size()
                > plan.plan().branches().stream()
                        .filter(branch -> branch.keyed() != null)
                        .count()) {
            warnings.accept(plan.name()
                    + " cannot take over what the replaced query has gathered, so it goes on from here without that"
                    + (plan.plan().windows().isPresent() ? ", and begins with the next whole window" : ""));
        }
        return new Checkpoint(sources, old.afterNewest());
    }

    private static String otherTracks(StreamPlan plan) {
        return plan.name() + " follows tracks otherwise than the query that it replaces, so every entity starts afresh";
    }

    private SourceProgress fresh(StreamPlan plan, LiveSource live, List<Position> start, Consumer<String> warnings) {
        StreamSource source = live.stream();
        Lookback lookback = live.lookback();
        if (lookback != null && lookback.since() != null) {
            return SourceProgress.since(
                    source.id(),
                    histories.of(lookback.history()).view(),
                    lookback.since().millis(System.currentTimeMillis()));
        }
        if (lookback != null && source.start() == StreamSource.LATEST) {
            Optional<HistorySnapshot> level = viewUpTo(
                    lookback.history(),
                    view -> start.stream()
                            .allMatch(at -> view.tail(at.partition()).position().offset() >= at.offset()));
            if (level.isPresent()) {
                return SourceProgress.filling(source.id(), level.get());
            }
            warnings.accept("the history of " + lookback.history().stream() + " is behind, so the first window of "
                    + plan.name() + " has only the records from now on");
        }
        return new SourceProgress(
                source.id(), start, source.start() == StreamSource.LATEST ? Long.MIN_VALUE : source.start());
    }

    /** For a plan whose only state is windows of its stream's records: it reads those of the open windows again. */
    private SourceProgress rereading(
            StreamPlan plan, SourceProgress old, SourceProgress fresh, Consumer<String> warnings) {
        Windows windows = plan.plan().windows().orElse(null);
        SourceProgress next = old.successor(windows);
        Lookback lookback = plan.lookback();
        if (lookback != null) {
            return next.notBefore() == Long.MIN_VALUE
                    ? fresh
                    : SourceProgress.since(
                            next.streamId(), histories.of(lookback.history()).view(), next.notBefore());
        }
        if (old.hasRecalledFor(next)) {
            warnings.accept("the open windows began in the history, so " + plan.name()
                    + " leaves them out and begins with the next whole one. SINCE would keep them");
        } else if (plan.streams().get(0).kafka() != null
                || windows == null
                || isInLog(next, plan.streams().get(0))) {
            return next;
        } else {
            warnings.accept("the stream's log no longer has all records of the open windows, so " + plan.name()
                    + " leaves those windows out and begins with the next whole one");
        }
        return old.successorWithoutRewind();
    }

    private boolean isInLog(SourceProgress start, StreamSource source) {
        long first = logs.apply(source).first();
        return start.positions().stream().allMatch(position -> position.offset() >= first);
    }

    /** Empty if the history does not come that far soon. */
    private Optional<HistorySnapshot> viewUpTo(HistoryPlan history, Predicate<HistorySnapshot> end) {
        long began = System.nanoTime();
        do {
            HistorySnapshot view = histories.of(history).view();
            if (end.test(view)) {
                return Optional.of(view);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        } while (System.nanoTime() - began < HISTORY_PATIENCE.toNanos());
        return Optional.empty();
    }
}
