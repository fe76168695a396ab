package io.geosieve.jet.stream;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.core.ProcessorSupplier;
import io.geosieve.jet.RateListener;
import io.geosieve.jet.StaticStore;
import io.geosieve.kafka.Connections;
import io.geosieve.kafka.Seeker;
import io.geosieve.model.GridNames;
import io.geosieve.model.PlanProgress;
import io.geosieve.model.Position;
import io.geosieve.sieve.RouteTable;
import io.geosieve.stream.Feed;
import io.geosieve.stream.Share;
import io.geosieve.stream.StreamPlan;
import io.geosieve.track.Atlas;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One execution of a plan on one member: what its processors share, and the threads that keep that current. */
final class StreamRun implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(StreamRun.class.getName());
    private static final long REFRESH_MILLIS = 250;
    private static final long RETRY_MILLIS = 10_000;

    private final HazelcastInstance member;
    private final StreamPlan plan;
    private final Share share;
    private final Feeds feeds;
    private final @Nullable RateListener listener;
    private volatile Atlas atlas = Atlas.EMPTY;
    private volatile boolean closed;

    StreamRun(ProcessorSupplier.Context context, StreamPlan plan, Connections connections) {
        this.member = context.hazelcastInstance();
        this.plan = plan;

        RouteTable routes = plan.plan().isShared() ? RouteBook.of(member).table(plan.id()) : null;
        share = new Share(
                plan.plan(),
                StaticStore.load(member, plan.plan()),
                context.localParallelism(),
                true,
                System::nanoTime,
                routes);
        refreshAtlas();
        boolean budgeted = plan.plan().latency().isPresent();
        listener = budgeted ? new RateListener(member, plan.id(), share.throttle()) : null;
        feeds = new Feeds(context, plan.id(), plan.source(), connections, budgeted);
        Thread thread = new Thread(this::follow, "geosieve-follow-" + plan.id());
        thread.setDaemon(true);
        thread.start();
    }

    Share share() {
        return share;
    }

    /** The layer of the plan's tracks. */
    Atlas atlas() {
        return atlas;
    }

    boolean isOf(int scanner, int partition) {
        return feeds.isOf(scanner, partition);
    }

    /** Empty for a scanner that will never have a partition. */
    Optional<Feed> newFeed(int scanner, List<Position> start) {

        Seeker seeker = plan.plan()
                .latency()
                .map(budget -> new Seeker(
                        budget.lag(),
                        share.throttle()::fraction,
                        ThreadLocalRandom.current().nextLong()))
                .orElse(null);
        return feeds.newFeed(scanner, start, seeker);
    }

    /** Compiles a replaced layer, while the scanners go on with the old one. */
    synchronized void refresh() {
        refreshAtlas();
        if (!StaticStore.version(member, plan.plan()).equals(share.data().version())) {
            share.use(StaticStore.load(member, plan.plan()));
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        feeds.close();
        if (listener != null) {
            listener.close();
        }
    }

    private synchronized void refreshAtlas() {
        if (plan.tracking() != null) {
            atlas = StaticStore.atlas(member, plan.tracking().plan(), atlas);
        }
    }

    private void follow() {
        // A progress from before this execution may be ahead of the snapshot that it went back to.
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
                    share.noteWatermark(progress.watermark());
                }
            } catch (RuntimeException e) {
                LOG.log(System.Logger.Level.DEBUG, "the grid did not answer", e);
            } catch (Error e) {
                LOG.log(System.Logger.Level.ERROR, "the query " + plan.name() + " may use an old layer or table", e);
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(REFRESH_MILLIS));
        }
    }
}
