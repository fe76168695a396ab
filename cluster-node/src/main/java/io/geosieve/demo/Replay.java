package io.geosieve.demo;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connection.Delivery;
import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.Batch;
import io.geosieve.format.Block;
import io.geosieve.format.Picker;
import io.geosieve.format.PointReader;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.model.Position;
import io.geosieve.operator.RowReceiver;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.FeedScanner;
import io.geosieve.runtime.Input;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.SideInputs;
import io.geosieve.runtime.jet.LocalJob;
import io.geosieve.runtime.jet.StaticStore;
import io.geosieve.sql.CommandQuery;
import io.geosieve.sql.Grouping;
import io.geosieve.sql.JoinQuery;
import io.geosieve.sql.LayerDefinition;
import io.geosieve.sql.StreamDefinition;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.MemoryPool;
import io.geosieve.stats.Sampling;
import io.geosieve.window.Windows;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A stream that plays a recording on a schedule, whether or not anyone keeps up. Every record's bytes are supplied, also
 * if it is then skipped. Its time is parsed, and then replaced by that of its block's arrival.
 */
public final class Replay {
    private static final MemoryAccount MEMORY = MemoryPool.PROCESS.open("the demo");
    private static final long LONGEST_WAIT_NANOS = 2_000_000;
    private static final StreamSource SOURCE = new StreamSource(
            "replay",
            null,
            StreamSource.Format.CSV,
            Duration.ofMillis(10),
            Duration.ofSeconds(10),
            StreamSource.LATEST);

    private final Recording recording;
    private final Schedule schedule;
    private final AtomicLong nextBlock = new AtomicLong();
    private final List<PacedFeed> feeds = new CopyOnWriteArrayList<>();
    private volatile @Nullable Start start;

    /** Event time starts on a whole second, so that the phases of a schedule begin with a window. */
    private record Start(long nanos, long epochMillis) {}

    public Replay(Recording recording, Schedule schedule) {
        this.recording = recording;
        this.schedule = schedule;
    }

    /** The plan that gives the count, sum and average of a recording by window and region. The layer is {@link CommandQuery#LAYER}. */
    public static Plan plan(
            String id, Recording recording, Grouping grouping, Windows windows, @Nullable Sampling sampling) {
        ReadOptions options = recording.options();
        Plan plan = CommandQuery.join(
                        new JoinQuery(grouping, options.values(), null, null, windows, sampling),
                        StreamDefinition.ofCommand(SOURCE, options, null, null),
                        LayerDefinition.ofCommand(false, false))
                .plan();
        return new Plan(id, plan.root(), plan.zone());
    }

    /** Starts a job of such a plan. The layer must be in the grid. */
    public LocalJob start(HazelcastInstance member, Plan plan, Consumer<List<@Nullable Object>> rows) {
        return new LocalJob(
                member,
                LocalJob.share(
                        plan,
                        SideInputs.load(plan, StaticStore.content(member, plan), SideInputs.reserve(MEMORY)),
                        Profile.NONE,
                        MEMORY),
                scan -> input(),
                RowReceiver.ofRows(plan.zone(), rows));
    }

    /** The clock starts when the first scanner asks for a block. */
    private Input input() {
        return new Input.OfStream() {

            @Override
            public FeedScanner.Source source(int scanner, int scanners) {
                PacedFeed feed = new PacedFeed(scanner, scanners);
                feeds.add(feed);
                return new FeedScanner.Source(feed, rejects -> new Restamper(recording.newReader(rejects), feed));
            }
        };
    }

    /** Seconds since the start; 0 before it. */
    public double elapsed() {
        Start begun = start;
        return begun == null ? 0 : (System.nanoTime() - begun.nanos()) / 1e9;
    }

    /** The seconds since the scheduled arrival of the oldest record that is not done with; 0 if none waits. */
    public double lag() {
        double now = elapsed();
        return feeds.stream()
                .filter(feed -> !feed.ended)
                .mapToDouble(feed -> now - schedule.arrival(feed.claimed * Recording.RECORDS_PER_BLOCK))
                .reduce(0, Math::max);
    }

    /** The event time of a block's records; the largest long for a block that the schedule does not complete. */
    public long timeOf(long block) {
        long first = block * Recording.RECORDS_PER_BLOCK;
        return Double.isInfinite(schedule.arrival(first + Recording.RECORDS_PER_BLOCK - 1))
                ? Long.MAX_VALUE
                : started().epochMillis() + (long) (schedule.arrival(first) * 1e3);
    }

    private Start started() {
        Start begun = start;
        return begun == null ? begin() : begun;
    }

    private synchronized Start begin() {
        if (start == null) {
            start = new Start(System.nanoTime(), System.currentTimeMillis() / 1000 * 1000);
        }
        return start;
    }

    /** Each scanner takes the next block that is free, as a partition of its own. */
    private final class PacedFeed implements Feed {
        private final int partition;
        private final int partitionCount;
        /** The block that is awaited or being worked on. */
        private volatile long claimed;

        private boolean awaiting;
        private long eventTime;
        private volatile boolean ended;

        PacedFeed(int partition, int partitionCount) {
            this.partition = partition;
            this.partitionCount = partitionCount;
        }

        @Override
        public Optional<Delivery> poll() {
            Start begun = started();
            long block = awaiting ? claimed : nextBlock.getAndIncrement();
            claimed = block;
            double first = schedule.arrival(block * Recording.RECORDS_PER_BLOCK);
            double last = schedule.arrival((block + 1) * Recording.RECORDS_PER_BLOCK - 1);
            ended = Double.isInfinite(last);
            double early = last * 1e9 - (System.nanoTime() - begun.nanos());
            awaiting = early > 0;
            if (awaiting) {
                LockSupport.parkNanos((long) Math.min(early, LONGEST_WAIT_NANOS));
                return Optional.empty();
            }
            eventTime = timeOf(block);
            long arrival = begun.nanos() + (long) (first * 1e9);
            return Optional.of(
                    new Delivery(recording.block(block, partition), arrival, 1, offset -> block, 0, block + 1));
        }

        @Override
        public int partitionCount() {
            return partitionCount;
        }

        @Override
        public List<Position> positions() {
            return List.of(Position.at(partition, claimed));
        }

        @Override
        public long quietNanos(int ours, long sinceNanos) {
            return 0;
        }

        @Override
        public boolean hasEnded() {
            return ended;
        }
    }

    private record Restamper(PointReader csv, PacedFeed feed) implements PointReader {

        @Override
        public void readAll(Block records, Batch batch) {
            csv.readAll(records, batch);
            Arrays.fill(batch.time(), 0, batch.size(), feed.eventTime);
        }

        @Override
        public void frame(Block records, Batch batch) {
            csv.frame(records, batch);
        }

        @Override
        public void frame(Block records, Batch batch, Picker picker) {
            csv.frame(records, batch, picker);
        }

        @Override
        public void readPositions(Batch batch) {
            csv.readPositions(batch);
            Arrays.fill(batch.time(), 0, batch.size(), feed.eventTime);
        }

        @Override
        public void readValues(Batch batch) {
            csv.readValues(batch);
        }

        @Override
        public void finish() {
            csv.finish();
        }
    }
}
