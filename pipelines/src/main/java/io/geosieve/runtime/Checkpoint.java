package io.geosieve.runtime;

import io.geosieve.connector.StreamPlan;
import io.geosieve.error.InputException;
import io.geosieve.plan.Plan;
import io.geosieve.plan.PlanNode;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * All that a plan needs to go on: its place in each partition, and the state that the records before have left. {@link
 * CheckpointCodec} has its stored form.
 */
public final class Checkpoint {
    /** One for each branch. */
    final List<SourceProgress> sources;

    final Map<String, Long> rejected = new TreeMap<>();

    /** For each open pane, the version of the layer that it was last joined with. */
    final NavigableMap<Long, Long> versions = new TreeMap<>();

    /** By the node's place among {@link Plan#stateful}. Empty before the first record. */
    final Map<Integer, State> states = new TreeMap<>();

    /** No window that starts before this is emitted, since the plan has not seen all its rows. */
    final long firstWindow;

    long offered;
    long kept;

    /** Whether the open windows have been emitted as provisional, and no record has come since. */
    boolean resting;

    /** The time up to which earlier records have been added for a comparison; until then, the first pane with a record. */
    long compared = Long.MAX_VALUE;

    /** What the receiver of the plan's rows has saved; empty before its first save. */
    byte[] sink = new byte[0];

    /**
     * What one operator has saved.
     *
     * @param layout {@link PlanNode#stateLayout} of its node; empty for state of format 1, which did not say
     */
    record State(String layout, List<byte[]> chunks) {}

    /** For a new plan. */
    public Checkpoint(List<SourceProgress> sources) {
        this(sources, Long.MIN_VALUE);
    }

    public Checkpoint(List<SourceProgress> sources, long firstWindow) {
        this.sources = List.copyOf(sources);
        this.firstWindow = Math.max(
                firstWindow,
                sources.stream().mapToLong(SourceProgress::notBefore).max().orElse(Long.MIN_VALUE));
    }

    public static Checkpoint of(byte[] bytes) {
        return CheckpointCodec.read(bytes);
    }

    public byte[] toBytes() {
        return CheckpointCodec.write(this);
    }

    public List<SourceProgress> sources() {
        return sources;
    }

    public SourceProgress source(int branch) {
        return sources.get(branch);
    }

    public byte[] sink() {
        return sink;
    }

    /** The files that hold the state of its lanes. */
    public List<String> parkedFiles() {
        return sources.stream()
                .flatMap(source -> source.parked().stream())
                .flatMap(parked -> parked.files().stream())
                .toList();
    }

    /** Whether the plan had lanes that died unsaved. */
    public boolean hasLostLanes(Plan plan) {
        return offered > 0
                && plan.branches().stream()
                        .anyMatch(branch -> branch.keyed() != null && source(branch.number()).parked == null);
    }

    /** Where a job begins without a snapshot. If lanes are lost, so are the rows that waited there, and Kafka has those again. */
    public Checkpoint withoutSnapshot(StreamPlan plan) {
        if (!hasLostLanes(plan.plan())) {
            return this;
        }
        List<SourceProgress> rewound = plan.plan().branches().stream()
                .map(branch -> {
                    SourceProgress source = source(branch.number());
                    boolean again = branch.keyed() != null
                            && plan.streams().get(branch.number()).kafka() != null;
                    return again
                            ? source.rewound(source.watermark, Math.max(source.notBefore(), source.watermark))
                            : source;
                })
                .toList();
        // Rows of the open windows went with the lanes, so those windows are left out and not shown with too little.
        Checkpoint start = new Checkpoint(rewound, Math.max(firstWindow, afterNewest()));
        start.offered = offered;
        start.kept = kept;
        start.sink = sink;
        start.rejected.putAll(rejected);
        return start;
    }

    /** A window that starts here or later has none of the records read so far. {@code Long.MIN_VALUE} if there were none. */
    public long afterNewest() {
        long newest = sources.stream().mapToLong(SourceProgress::newest).max().orElseThrow();
        return newest == Long.MIN_VALUE ? newest : newest + 1;
    }

    /** That of the slowest branch. */
    long watermark() {
        return sources.stream().mapToLong(source -> source.watermark).min().orElse(Long.MIN_VALUE);
    }

    /** Throws unless state with this layout is what the node would save. */
    static void checkLayout(String saved, PlanNode node) {
        if (!saved.isEmpty() && !saved.equals(node.stateLayout())) {
            throw new InputException("its saved state holds (" + saved + "), but the query now needs ("
                    + node.stateLayout() + "). Use the release that saved it, or replace the query");
        }
    }
}
