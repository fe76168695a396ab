package io.geosieve.runtime;

import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.model.Encodable;
import io.geosieve.model.LaneMark;
import io.geosieve.model.Parcel;
import io.geosieve.model.Partial;
import io.geosieve.model.PartitionReport;
import io.geosieve.model.PlanProgress;
import io.geosieve.model.ScanHealth;
import io.geosieve.model.ScanReport;
import io.geosieve.operator.InOrder;
import io.geosieve.operator.Inlet;
import io.geosieve.operator.Operator;
import io.geosieve.operator.RouteTable;
import io.geosieve.operator.RowReceiver;
import io.geosieve.operator.Windowed;
import io.geosieve.operator.aggregate.FinalAggregate;
import io.geosieve.plan.Branch;
import io.geosieve.plan.Plan;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Sort;
import io.geosieve.state.KeyGroups;
import io.geosieve.state.StateManifest;
import io.geosieve.state.StateSaver;
import io.geosieve.state.StateStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The merge: the one place where the parcels of all a plan's threads meet. It runs the rest of the plan, and on endless
 * streams keeps event time and is the checkpoint. For one thread.
 */
public final class Collector implements AutoCloseable {
    private final MemberShare share;
    private final Checkpoint state;
    private final RowReceiver receiver;
    private final Fragment fragment;
    private final List<PlanNode> stateful;
    private final StateStore store;

    /** By the node's place among the stateful ones. */
    private final Map<Integer, StateSaver> savers = new TreeMap<>();

    private final List<Arrivals> arrivals = new ArrayList<>();
    private final ScanHealthSummary vitals = new ScanHealthSummary();
    private final LayerChanges layerChanges;

    /** The operator whose open windows subscribers may see, since nothing that remembers rows stands after it. */
    private final @Nullable Windowed visible;

    private @Nullable HistoryBackfill recall;
    private long revision;

    /** What has come from one branch. */
    private final class Arrivals {
        final Branch branch;

        /** Blocks are added in the order of the input, so that records keep theirs and a seed gives the same answer. */
        final InOrder<Partial> blocks;

        /** Null if its input ends. */
        final @Nullable BranchClock clock;

        final Map<Integer, LaneMark> lanes = new TreeMap<>();
        final Map<Integer, StateManifest> saved = new TreeMap<>();
        long advanced;

        Arrivals(Branch branch, long nanos) {
            this.branch = branch;
            blocks = new InOrder<>(partial -> merge(branch, partial));
            // Where branches meet, each must tell its time again after a restart, even if its stream is silent.
            boolean alone = share.plan().branches().size() == 1 && branch.keyed() == null;
            advanced = alone && !branch.scan().ends() ? progress().watermark : Long.MIN_VALUE;
            clock = branch.scan().ends() ? null : new BranchClock(branch, progress().watermark, nanos);
        }

        SourceProgress progress() {
            return state.source(branch.number());
        }

        boolean isIdle() {
            return clock != null && clock.isIdle();
        }

        boolean knowsLanes(int known) {
            return !lanes.isEmpty() && known == lanes.values().iterator().next().lanes();
        }
    }

    /** For a plan that keeps no state in files. One that ends has a checkpoint without sources. */
    public Collector(MemberShare share, Checkpoint from, RowReceiver receiver, long nanos) {
        this(share, from, StateStore.NONE, receiver, nanos);
    }

    /** Goes on from the checkpoint, which it takes over. */
    public Collector(MemberShare share, Checkpoint from, StateStore store, RowReceiver receiver, long nanos) {
        this.share = share;
        this.receiver = receiver;
        this.store = store;
        state = from;
        fragment = Fragment.ofMerge(share, receiver);
        share.inFlight().mergeIsHere();
        Plan plan = share.plan();
        stateful = plan.stateful();
        plan.branches().forEach(branch -> arrivals.add(new Arrivals(branch, nanos)));
        PlanNode top = plan.root().input().belowStateless();
        top = top instanceof Sort sort ? sort.input().belowStateless() : top;
        visible = fragment.operator(top) instanceof Windowed windowed ? windowed : null;
        layerChanges = new LayerChanges(plan, fragment, from.versions);
        fragment.context().setErased(from.erased(plan));
        from.sources.forEach(source -> source.erased.clear());
        for (int node = 0; node < stateful.size(); node++) {
            restore(stateful.get(node), from.states.get(node));
        }
        fragment.emitStatic();
        fragment.workOff();
    }

    /** Gives a plan with a {@link Lookback} its history, before the first parcel. */
    public void lookBack(Supplier<HistorySnapshot> history) {
        Arrivals only = arrivals.get(0);
        recall = new HistoryBackfill(
                share,
                only.branch,
                history,
                state,
                partial -> merge(only.branch, partial),
                time -> advance(only, time));
    }

    /** Reads a little of the past in which the plan starts. Until this is true, the collector takes no parcel. */
    public boolean catchUp() {
        return recall == null || recall.catchUp();
    }

    /** Takes a parcel, and emits what is then due. */
    public void add(Parcel parcel, long nanos) {
        Arrivals from = arrivals.get(parcel.branch());
        if (from.clock != null) {
            fragment.context().use(share.data());
            follow(from, from.clock, parcel, nanos);
        } else if (parcel.sequence() == Parcel.UNORDERED) {
            merge(from.branch, parcel.partial());
        } else {
            from.blocks.add(parcel.sequence(), parcel.partial());
        }
        for (Arrivals each : arrivals) {
            if (fragment.inlet(each.branch.number()).isSatisfied()) {
                share.satisfy(each.branch.number());
            }
        }
    }

    /** A branch has sent its last parcel. */
    public void finish(int branch) {
        fragment.enter(branch, Inlet::finish);
        fragment.workOff();
    }

    /** Puts what the receiver of the rows has saved into the checkpoints from now on. */
    public void noteSink(byte[] saved) {
        state.sink = saved;
    }

    /** Saves what has changed. Each lane must have reported its own save since the last call. */
    public byte[] checkpoint() {
        for (int number = 0; number < stateful.size(); number++) {
            PlanNode node = stateful.get(number);
            Operator operator = fragment.operator(node);
            if (operator != null) {
                StateSaver saver =
                        savers.computeIfAbsent(number, first -> new StateSaver(operator, node.stateLayout(), store));
                state.states.put(number, saver.save());
            }
        }
        for (Arrivals each : arrivals) {
            each.branch.keyedNode().ifPresent(node -> {
                if (!each.knowsLanes(each.saved.size())) {
                    throw new IllegalStateException("not every lane has saved its state");
                }
                each.progress().lanes =
                        new SourceProgress.LaneStates(SourceProgress.rules(node), List.copyOf(each.saved.values()));
                each.saved.clear();
            });
        }
        return state.toBytes();
    }

    /** The warning, if there is one, comes before any of its own. */
    public PlanProgress progress(Optional<String> warning) {
        return vitals.progress(
                state,
                warning.or(() -> arrivals.stream()
                                .flatMap(each -> Stream.ofNullable(each.clock))
                                .flatMap(clock -> clock.watermark().straggler().stream())
                                .findFirst())
                        .or(this::silentStream));
    }

    /** Streams have unrelated clocks, so one that is silent cannot be passed over as a partition is. */
    private Optional<String> silentStream() {
        for (PlanNode node : stateful) {
            List<Arrivals> inputs = arrivals.stream()
                    .filter(each -> node.flow()
                            .anyMatch(below ->
                                    below.relation() == each.branch.scan().relation()))
                    .toList();
            long lead = inputs.stream()
                    .filter(each -> !each.isIdle())
                    .mapToLong(each -> each.advanced)
                    .max()
                    .orElse(Long.MIN_VALUE);
            for (Arrivals each : inputs) {
                if (each.isIdle() && each.advanced < lead) {
                    return Optional.of("the stream " + each.branch.scan().name()
                            + " is silent and holds time back, so results wait for its next records");
                }
            }
        }
        return Optional.empty();
    }

    /** Keeps the examples of rejected records from before a restart. */
    public void recall(PlanProgress earlier) {
        vitals.quote(earlier.latestRejects());
    }

    @Override
    public void close() {
        fragment.close();
    }

    private void restore(PlanNode node, @Nullable StateManifest saved) {
        Operator operator = fragment.operator(node);
        if (operator != null && saved != null) {
            StateManifest.restore(List.of(saved), operator, node.stateLayout(), KeyGroups.ALL, store);
        } else if (operator instanceof Windowed windowed && state.firstWindow != Long.MIN_VALUE) {
            windowed.startAt(state.firstWindow);
        }
    }

    private void merge(Branch branch, Partial partial) {
        fragment.enter(branch.number(), inlet -> inlet.merge(partial));
        fragment.workOff();
        share.inFlight().received(partial);
    }

    private void advance(Arrivals from, long time) {
        from.advanced = time;
        fragment.enter(from.branch.number(), inlet -> inlet.advance(time));
        fragment.workOff();
    }

    private void follow(Arrivals from, BranchClock clock, Parcel parcel, long nanos) {
        ScanReport report = parcel.report();
        LaneMark mark = parcel.mark();
        if (mark != null) {
            from.lanes.put(parcel.lane(), mark);
            if (mark.saved().length > 0) {
                from.saved.put(parcel.lane(), StateManifest.of(mark.saved()));
            }
            state.resting &= parcel.partial().panes().length == 0
                    && parcel.partial().rows().equals(Encodable.NOTHING);
        } else if (report != null) {
            noteScanner(from, clock, report, nanos);
            layerChanges.note(from.branch, report, parcel.partial(), clock);
        }
        merge(from.branch, parcel.partial());
        if (report != null) {
            count(from.branch, report.scanner(), report.health());
        }
        if (!stateful.isEmpty()) {
            keepTime(from, clock, parcel.partial());
        } else if (clock.watermark().value() > from.advanced) {
            advance(from, clock.watermark().value());
        }
        ScanHealth own = fragment.context().rejections().take();
        share.count(own.rejected());
        count(from.branch, Short.MIN_VALUE, own);
    }

    private void noteScanner(Arrivals from, BranchClock clock, ScanReport report, long nanos) {
        for (PartitionReport partition : report.partitions()) {
            from.progress().follow(partition);
            state.resting &= !partition.delivered();
            if (partition.missedUntil() != Long.MIN_VALUE) {
                for (PlanNode node : stateful) {
                    if (fragment.operator(node) instanceof Windowed windowed) {
                        windowed.noteMissed(partition.missedUntil());
                    }
                }
            }
        }
        clock.add(report, nanos);
        if (arrivals.size() == 1 && from.branch.keyed() == null) {
            fragment.context().setLane(clock, hash -> true);
        }
        RouteTable routes = share.routes();
        if (routes != null) {
            revision = report.routes().revision() > revision ? routes.refresh() : revision;
            fragment.context().setRoutesSeen(report.routes());
            if (fragment.inlet(0) instanceof FinalAggregate aggregate) {
                aggregate.noteReader(report.partitions().stream()
                        .mapToLong(each -> each.position().time())
                        .max()
                        .orElse(EventClock.UNSET));
            }
        }
    }

    private void keepTime(Arrivals from, BranchClock clock, Partial partial) {
        long read = clock.watermark().value();
        long time = from.branch.keyed() == null
                ? read
                : from.knowsLanes(from.lanes.size())
                        ? from.lanes.values().stream()
                                .mapToLong(LaneMark::watermark)
                                .min()
                                .orElseThrow()
                        : Long.MIN_VALUE;
        if (recall != null) {
            recall.note(partial);
        }
        if (from.branch.keyed() != null) {
            from.progress().watermark = read;
        }
        if (time > from.advanced && (recall == null || recall.compareBefore(time))) {
            from.progress().watermark = read;
            advance(from, time);
            layerChanges.forgetBefore(time);
        }
        if (!state.resting && visible != null && arrivals.stream().allMatch(Arrivals::isIdle)) {
            receiver.provisionally(() -> {
                state.resting = recall == null || recall.showOpen(visible);
                if (recall == null) {
                    visible.showOpen();
                }
            });
        }
    }

    private void count(Branch branch, int scanner, ScanHealth health) {
        state.offered += health.offered();
        state.kept += health.kept();
        health.rejected().forEach((reason, count) -> state.rejected.merge(reason, count, Long::sum));
        vitals.add((branch.number() << (Short.SIZE + 1)) + scanner, health);
    }
}
