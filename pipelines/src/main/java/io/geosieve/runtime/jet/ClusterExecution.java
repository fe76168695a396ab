package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.core.ProcessorSupplier;
import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.kafka.BacklogSkipper;
import io.geosieve.connector.kafka.Connections;
import io.geosieve.error.InputException;
import io.geosieve.model.GridNames;
import io.geosieve.model.PlanProgress;
import io.geosieve.operator.RouteTable;
import io.geosieve.operator.StaticData;
import io.geosieve.plan.Branch;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.runtime.FeedScanner;
import io.geosieve.runtime.LaneMap;
import io.geosieve.runtime.MemberShare;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.Scanner;
import io.geosieve.runtime.SideInputs;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.MemoryPool;
import io.geosieve.state.Reservation;
import io.geosieve.state.StateStore;
import io.geosieve.stats.Sampling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The execution of a continuous plan, with the thread that keeps its layers and its watermark current. */
final class ClusterExecution extends Execution {
    private static final System.Logger LOG = System.getLogger(ClusterExecution.class.getName());
    private static final long REFRESH_MILLIS = 250;
    private static final long RETRY_MILLIS = 10_000;

    private final HazelcastInstance member;
    private final StreamPlan plan;
    private final Checkpoints checkpoints;
    private final int mostScanners;

    /** By branch. */
    private final List<Feeds> feeds = new ArrayList<>();

    private final @Nullable RateListener listener;
    private Reservation sides;
    private volatile boolean closed;

    /** {@code scanners} has the number of each branch's scanners on a member. */
    static ClusterExecution open(
            ProcessorSupplier.Context context,
            StreamPlan plan,
            Checkpoints.Start start,
            List<Integer> scanners,
            Connections connections) {
        MemoryAccount memory = MemoryPool.PROCESS.open(plan.name());
        try {
            return new ClusterExecution(context, plan, start, scanners, connections, SideInputs.reserve(memory));
        } catch (RuntimeException e) {
            memory.close();
            throw e;
        }
    }

    private ClusterExecution(
            ProcessorSupplier.Context context,
            StreamPlan plan,
            Checkpoints.Start start,
            List<Integer> scanners,
            Connections connections,
            Reservation sides) {
        super(share(context.hazelcastInstance(), plan, scanners, sides));
        this.sides = sides;
        this.member = context.hazelcastInstance();
        this.plan = plan;
        checkpoints = new Checkpoints(member, plan, start);
        mostScanners = Collections.max(scanners);
        boolean budgeted = plan.plan().latency().isPresent();
        listener = budgeted ? new RateListener(member, plan.id(), share().throttle()) : null;
        plan.streams()
                .forEach(stream -> feeds.add(
                        new Feeds(context, scanners.get(feeds.size()), plan.id(), stream, connections, budgeted)));
        Thread thread = new Thread(this::follow, "geosieve-follow-" + plan.id());
        thread.setDaemon(true);
        thread.start();
    }

    private static MemberShare share(
            HazelcastInstance member, StreamPlan plan, List<Integer> scanners, Reservation sides) {
        RouteTable routes = plan.plan().isShared() ? RouteBook.of(member).table(plan.id()) : null;
        return new MemberShare(
                plan.plan(),
                load(member, plan, sides),
                scanners.size() * Collections.max(scanners),
                System::nanoTime,
                routes,
                Profile.NONE,
                sides.account());
    }

    private static StaticData load(HazelcastInstance member, StreamPlan plan, Reservation sides) {
        return SideInputs.load(plan.plan(), StaticStore.content(member, plan.plan()), sides);
    }

    @Override
    boolean isOf(Branch branch, int scanner, int partition) {
        return feeds.get(branch.number()).isOf(scanner, partition);
    }

    @Override
    Optional<Scanner> newScanner(Branch branch, FeedScanner.Start start, LaneMap lanes) {
        BacklogSkipper seeker = branch.sampling()
                .flatMap(Sampling::latency)
                .map(budget -> new BacklogSkipper(
                        budget.lag(),
                        share().throttle()::fraction,
                        ThreadLocalRandom.current().nextLong()))
                .orElse(null);
        FeedScanner.Start onMember = new FeedScanner.Start(
                start.id(), branch.number() * mostScanners + start.number(), start.positions(), start.notBefore());
        return feeds.get(branch.number())
                .newFeed(start.number(), start.positions(), seeker)
                .map(feed -> new FeedScanner(
                        share(), branch, onMember, FeedScanner.Source.of(branch, feed), lanes, System::nanoTime));
    }

    @Override
    ResultSink newSink(Checkpoint start) {
        return new Publisher(member, plan, start, share().memory());
    }

    @Override
    Checkpoint start() {
        return checkpoints.start();
    }

    @Override
    StateStore store() {
        return checkpoints.store();
    }

    @Override
    Checkpoints checkpoints() {
        return checkpoints;
    }

    /** Marks a failure that lies in the records and the plan, and so will come again. */
    @Override
    boolean guard(BooleanSupplier work) {
        try {
            return work.getAsBoolean();
        } catch (RuntimeException | StackOverflowError e) {
            throw Failures.marked(e);
        }
    }

    /** Compiles a replaced layer, while the threads go on with the old one. */
    synchronized void refresh() {
        if (!StaticStore.version(member, plan.plan()).equals(share().data().version())) {
            Reservation spare = SideInputs.reserve(share().memory());
            try {
                Reservation next = spare;
                share().use(load(member, plan, next));
                spare = sides;
                sides = next;
            } finally {
                spare.close();
            }
        }
    }

    @Override
    synchronized void release() {
        if (closed) {
            return;
        }
        closed = true;
        checkpoints.close();
        share().memory().close();
        feeds.forEach(Feeds::close);
        if (listener != null) {
            listener.close();
        }
    }

    private void follow() {
        // A progress from before this execution may be ahead of the checkpoint that it went back to.
        PlanProgress stale = null;
        boolean first = true;
        while (!closed) {
            try {
                refresh();
                PlanProgress progress =
                        member.<String, PlanProgress>getMap(GridNames.PROGRESS).get(plan.id());
                stale = first ? progress : stale;
                first = false;
                if (progress != null && !progress.equals(stale)) {
                    share().noteWatermark(progress.watermark());
                }
            } catch (InputException | Error e) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
                // A query that was just dropped may outlive its layer by a moment.
                if (!closed) {
                    LOG.log(
                            System.Logger.Level.ERROR,
                            "the query " + plan.name() + " may use an old layer or table",
                            e);
                }
            } catch (RuntimeException e) {
                LOG.log(System.Logger.Level.DEBUG, "the grid did not answer", e);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(REFRESH_MILLIS));
        }
    }
}
