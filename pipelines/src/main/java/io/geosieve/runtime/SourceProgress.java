package io.geosieve.runtime;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.connector.history.PartitionTail;
import io.geosieve.model.PartitionReport;
import io.geosieve.model.Position;
import io.geosieve.plan.Branch;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.TableFunction;
import io.geosieve.state.StateManifest;
import io.geosieve.window.Windows;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How far one branch of a plan has read its stream. It is a part of the plan's {@link Checkpoint}. */
public final class SourceProgress {
    final Map<Integer, OffsetTimeIndex> trails = new TreeMap<>();
    long watermark = Long.MIN_VALUE;

    /** While the plan has yet to read the history, for each partition the id of the first record that the stream gives. */
    long[] unread = new long[0];

    /** Null if the branch has no lanes, or they have saved nothing yet. */
    @Nullable
    LaneStates lanes;

    /** By column, the entities whose state is still in the checkpoint, and goes when the plan next starts. */
    final Map<String, Set<String>> erased = new TreeMap<>();

    private final String streamId;
    private final long notBefore;

    /**
     * What each lane has saved.
     *
     * @param rules a checksum of the node that made it
     */
    record LaneStates(String rules, List<StateManifest> saved) {}

    /** For a new plan, which takes no record from before {@code notBefore}. */
    public SourceProgress(String streamId, List<Position> positions, long notBefore) {
        this.streamId = streamId;
        this.notBefore = notBefore;
        positions.forEach(position -> trails.put(position.partition(), new OffsetTimeIndex(position)));
    }

    /** For a new plan that reads a history from a time on, and then the stream from where the history ends. */
    public static SourceProgress since(String streamId, HistorySnapshot history, long notBefore) {
        SourceProgress start = new SourceProgress(
                streamId,
                history.tails().values().stream().map(PartitionTail::position).toList(),
                notBefore);
        start.unread = history.tails().values().stream()
                .mapToLong(PartitionTail::nextId)
                .toArray();
        return start;
    }

    /** For a new plan that begins with the next record, and takes from a history what came before that in the same pane. */
    public static SourceProgress filling(String streamId, HistorySnapshot history) {
        List<Position> ends = history.tails().values().stream()
                .map(PartitionTail::position)
                .map(end -> Position.at(end.partition(), end.offset(), end.memory()))
                .toList();
        SourceProgress start = new SourceProgress(streamId, ends, Long.MIN_VALUE);
        start.unread = since(streamId, history, Long.MIN_VALUE).unread;
        return start;
    }

    public String streamId() {
        return streamId;
    }

    public long notBefore() {
        return notBefore;
    }

    public List<Position> positions() {
        return trails.values().stream().map(OffsetTimeIndex::position).toList();
    }

    List<StateManifest> laneStates() {
        return lanes == null ? List.of() : lanes.saved();
    }

    /** The time of the newest partition; {@code Long.MIN_VALUE} before the first record. */
    public long newest() {
        return positions().stream().mapToLong(Position::time).max().orElse(EventClock.UNSET);
    }

    /**
     * The start of a plan that takes this one's place. It reads again what feeds its first window, the first that ends
     * after those that this plan has emitted.
     *
     * @param windows the successor's; null if it has none, and so needs nothing again
     */
    public SourceProgress successor(@Nullable Windows windows) {
        if (windows == null) {
            return new SourceProgress(streamId, positions(), Long.MIN_VALUE);
        }
        long first = Math.max(
                watermark == Long.MIN_VALUE ? watermark : windows.firstOpen(Long.MIN_VALUE, watermark), notBefore);
        return rewound(first, first);
    }

    /** Whether a successor's first windows have records that this plan took from a history, and not from the stream. */
    public boolean hasRecalledFor(SourceProgress successor) {
        return notBefore != Long.MIN_VALUE
                && successor.notBefore != Long.MIN_VALUE
                && successor.positions().stream().anyMatch(position -> position.time() >= successor.notBefore);
    }

    /** For a successor whose open windows cannot be read again: it goes on from here, with the next whole window. */
    public SourceProgress successorWithoutRewind() {
        return new SourceProgress(streamId, positions(), newest() == EventClock.UNSET ? notBefore : newest() + 1);
    }

    /** The start of a branch that takes over the state of these lanes; empty unless both treat their keys alike. */
    public Optional<SourceProgress> heir(Branch branch) {
        if (lanes == null
                || branch.keyedNode()
                        .filter(node -> rules(node).equals(requireNonNull(lanes).rules()))
                        .isEmpty()) {
            return Optional.empty();
        }
        SourceProgress next = new SourceProgress(streamId, positions(), notBefore);
        next.lanes = lanes;
        next.erased.putAll(erased);
        return Optional.of(next);
    }

    static String rules(PlanNode keyed) {
        return UUID.nameUUIDFromBytes((keyed instanceof TableFunction function
                                ? function.call().rules()
                                : keyed.stateLayout())
                        .getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    /** Goes back to before the first record at or after a time. */
    SourceProgress rewound(long time, long takenFrom) {
        SourceProgress earlier = new SourceProgress(streamId, List.of(), takenFrom);
        trails.forEach((partition, trail) -> earlier.trails.put(partition, trail.rewoundTo(time)));
        return earlier;
    }

    void follow(PartitionReport report) {
        trails.computeIfAbsent(report.position().partition(), added -> new OffsetTimeIndex(Position.at(added, 0)))
                .follow(report);
    }
}
