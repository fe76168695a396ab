package io.geosieve.runtime;

import io.geosieve.connector.StreamPlan;
import io.geosieve.operator.ErasedKeys;
import io.geosieve.plan.Plan;
import io.geosieve.state.StateManifest;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a plan needs to go on: its place in each partition, and where the state lies that the records before have left. {@link
 * CheckpointCodec} has its stored form.
 */
public final class Checkpoint {
    /** One for each branch. */
    final List<SourceProgress> sources;

    final Map<String, Long> rejected = new TreeMap<>();

    /** For each open pane, the version of the layer that it was last joined with. */
    final NavigableMap<Long, Long> versions = new TreeMap<>();

    /** By the node's place among {@link Plan#stateful}. Empty before the first record. */
    final Map<Integer, StateManifest> states = new TreeMap<>();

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

    /** Has the plan's next run begin without the state of the entities that have these values in a stream's column. */
    public void erase(String streamId, String column, Set<String> ids) {
        sources.stream()
                .filter(source -> source.streamId().equals(streamId))
                .forEach(source -> source.erased
                        .computeIfAbsent(column, first -> new TreeSet<>())
                        .addAll(ids));
    }

    /** Whether it still has state that is to be erased. */
    public boolean awaitsErasure() {
        return sources.stream().anyMatch(source -> !source.erased.isEmpty());
    }

    ErasedKeys erased(Plan plan) {
        Map<Integer, Map<String, Set<String>>> byScan = new TreeMap<>();
        for (int branch = 0; branch < sources.size(); branch++) {
            if (!source(branch).erased.isEmpty()) {
                byScan.put(plan.branches().get(branch).scan().relation(), Map.copyOf(source(branch).erased));
            }
        }
        return new ErasedKeys(byScan, plan.zone());
    }

    /** The state files that it names. */
    public Set<String> files() {
        return Stream.concat(states.values().stream(), sources.stream().flatMap(source -> source.laneStates().stream()))
                .flatMap(StateManifest::files)
                .collect(Collectors.toSet());
    }

    /** Data-dir format 1 has no tracks after a crash. The fixes that waited with them can be read from Kafka again. */
    public Checkpoint upgraded(StreamPlan plan) {
        SourceProgress source = source(0);
        if (offered == 0
                || source.lanes != null
                || plan.plan().branches().get(0).keyed() == null
                || plan.streams().get(0).kafka() == null) {
            return this;
        }
        Checkpoint start = new Checkpoint(
                List.of(source.rewound(source.watermark, Math.max(source.notBefore(), source.watermark))));
        start.offered = offered;
        start.kept = kept;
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
}
