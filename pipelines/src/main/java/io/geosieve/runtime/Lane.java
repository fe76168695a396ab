package io.geosieve.runtime;

import static java.util.Objects.requireNonNull;

import io.geosieve.model.LaneMark;
import io.geosieve.model.Parcel;
import io.geosieve.model.Partial;
import io.geosieve.model.RoutesSeen;
import io.geosieve.model.ScanHealth;
import io.geosieve.model.ScanReport;
import io.geosieve.operator.InOrder;
import io.geosieve.operator.Inlet;
import io.geosieve.operator.Operator;
import io.geosieve.operator.Outlet;
import io.geosieve.operator.StreamClock;
import io.geosieve.plan.Branch;
import io.geosieve.plan.Splittable;
import io.geosieve.state.StateChunk;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Runs the part of a branch that needs all rows of a key on one thread, for its share of the keys. For one thread. */
public final class Lane implements AutoCloseable {
    private static final long REPORT_NANOS = 250_000_000;

    private final MemberShare share;
    private final Branch branch;
    private final int number;
    private final int lanes;
    private final Fragment fragment;
    private final ParcelsInFlight.Sender sender;
    private final Operator keyed;

    /** Null if the input ends. */
    private final @Nullable BranchClock clock;

    /** Blocks are taken in the order of the input, which decides between rows of one time. */
    private final InOrder<Partial> blocks;

    private final Deque<Parcel> due = new ArrayDeque<>();
    private long arrivalMillis;
    private long reportedAt;
    private boolean ending;

    /** {@code neighbours} counts the lanes of this branch on the member, which share its memory. */
    public Lane(MemberShare share, Branch branch, int number, LaneMap lanes, int neighbours, long nanos) {
        this.share = share;
        sender = share.inFlight().newSender();
        share.inFlight().laneIsHere(branch, number);
        this.branch = branch;
        this.number = number;
        this.lanes = lanes.count();
        fragment = Fragment.ofLane(share, branch, neighbours);
        keyed = requireNonNull(fragment.operator(branch.keyedNode().orElseThrow()));
        fragment.context().setNeedsTime(share.plan().stateful().size() > 1);
        clock = branch.scan().ends() ? null : new BranchClock(branch, Long.MIN_VALUE, nanos);
        fragment.context().setLane(clock == null ? StreamClock.NONE : clock, hash -> lanes.of(hash) == number);
        blocks = new InOrder<>(this::merge);
        reportedAt = nanos;
    }

    /** Takes a scanner's parcel. Call it only when {@link #next} has nothing. */
    public void add(Parcel parcel, long nanos) {
        ScanReport report = parcel.report();
        if (clock == null || report == null) {
            blocks.add(parcel.sequence(), parcel.partial());
            return;
        }
        if (nanos - reportedAt >= REPORT_NANOS) {
            report(null, nanos);
        }
        refresh();
        clock.add(report, nanos);
        arrivalMillis = report.health().arrivalMillis();
        merge(parcel.partial());
        fragment.enter(0, inlet -> inlet.advance(clock.watermark().value()));
        // One lane passes on how far the scanners have come. At a snapshot, all lanes have come equally far.
        if (number == 0) {
            due.add(new Parcel(branch.number(), number, Parcel.UNORDERED, Partial.NONE, report, null));
        }
    }

    /** The input has ended. */
    public void finish() {
        if (!share.isSatisfied(branch.number())) {
            fragment.enter(0, Inlet::finish);
            ending = true;
        }
    }

    /** As {@link Scanner#hasRoom}. */
    public boolean hasRoom() {
        return sender.hasRoom();
    }

    /** Works until there is something for the merge, or all that is due is done. */
    public Optional<Parcel> next() {
        for (boolean more = true; more && due.isEmpty() && !share.isSatisfied(branch.number()); ) {
            more = fragment.work();
            if (fragment.outlet().isDue() || (ending && !more && branch.gather().input() instanceof Splittable)) {
                due.add(parcel(null, null));
            }
            ending &= more;
        }
        return Optional.ofNullable(due.poll());
    }

    /** Takes up a replaced layer or table. */
    public void refresh() {
        if (!share.data().version().equals(fragment.context().data().version())) {
            due.add(parcel(null, null));
            fragment.context().use(share.data());
        }
    }

    /** Makes due all that it holds for the merge, with what it has dropped, and the file in which its state is parked. */
    public void report(@Nullable String parked, long nanos) {
        reportedAt = nanos;
        ScanHealth health = fragment.context().rejections().take();
        share.count(health.rejected());
        due.add(parcel(new ScanReport(-1 - number, 0, List.of(), 0, health, RoutesSeen.NONE), parked));
    }

    /** Call it only when {@link #next} has nothing. */
    public Iterator<StateChunk> save() {
        return keyed.save();
    }

    public void restore(byte[] chunk) {
        keyed.restore(chunk);
    }

    @Override
    public void close() {
        sender.close();
        fragment.close();
    }

    private void merge(Partial partial) {
        fragment.enter(0, inlet -> inlet.merge(partial));
        share.inFlight().received(partial);
    }

    private Parcel parcel(@Nullable ScanReport report, @Nullable String parked) {
        Outlet outlet = fragment.outlet();
        LaneMark mark = clock == null ? null : new LaneMark(lanes, outlet.watermark(), arrivalMillis, parked);
        return new Parcel(branch.number(), number, Parcel.UNORDERED, sender.ofLane(outlet), report, mark);
    }

    /** Takes up its own shards of what the lanes of an earlier job have parked. */
    public void unpark(SourceProgress.Parked parked, ParkedState folder, IntPredicate ownShards) {
        Checkpoint.checkLayout(parked.layout(), branch.keyedNode().orElseThrow());
        // State of format 1 may have a number's key in any spelling, and so in any shard. The operator picks its own
        // keys.
        parked.files()
                .forEach(file ->
                        folder.read(file, parked.layout().isEmpty() ? shard -> true : ownShards, keyed::restore));
    }
}
