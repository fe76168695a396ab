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
import io.geosieve.state.StateManifest;
import io.geosieve.state.StateSaver;
import io.geosieve.state.StateStore;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the part of a branch that needs all rows of a key on one thread, for its share of the keys. For one thread. */
public final class Lane implements AutoCloseable {
    private static final long REPORT_NANOS = 250_000_000;
    private static final byte[] NOT_SAVED = new byte[0];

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
    private @Nullable StateSaver saver;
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
            report(NOT_SAVED, nanos);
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
                due.add(parcel(null, NOT_SAVED));
            }
            ending &= more;
        }
        return Optional.ofNullable(due.poll());
    }

    /** Takes up a replaced layer or table. */
    public void refresh() {
        if (!share.data().version().equals(fragment.context().data().version())) {
            due.add(parcel(null, NOT_SAVED));
            fragment.context().use(share.data());
        }
    }

    /** Saves what has changed, and tells the merge where that lies. Call it only when {@link #next} has nothing. */
    public void save(StateStore store, long nanos) {
        saver = saver == null ? new StateSaver(keyed, layout(), store) : saver;
        report(saver.save().toBytes(), nanos);
    }

    /** Takes up its own key groups of what the lanes of an earlier run have saved. */
    public void restore(Checkpoint from, long keyGroups, StateStore store) {
        fragment.context().setErased(from.erased(share.plan()));
        StateManifest.restore(from.source(branch.number()).laneStates(), keyed, layout(), keyGroups, store);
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

    private Parcel parcel(@Nullable ScanReport report, byte[] saved) {
        Outlet outlet = fragment.outlet();
        LaneMark mark = clock == null ? null : new LaneMark(lanes, outlet.watermark(), arrivalMillis, saved);
        return new Parcel(branch.number(), number, Parcel.UNORDERED, sender.ofLane(outlet), report, mark);
    }

    /** Makes due all that it holds for the merge, with what it has dropped. */
    private void report(byte[] saved, long nanos) {
        reportedAt = nanos;
        ScanHealth health = fragment.context().rejections().take();
        share.count(health.rejected());
        due.add(parcel(new ScanReport(-1 - number, 0, List.of(), 0, health, RoutesSeen.NONE), saved));
    }

    private String layout() {
        return branch.keyedNode().orElseThrow().stateLayout();
    }
}
