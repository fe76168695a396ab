package io.geosieve.runtime;

import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.Messages;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.model.PlanProgress;
import io.geosieve.model.Position;
import io.geosieve.model.RowCodec;
import io.geosieve.operator.RouteTable;
import io.geosieve.operator.RowReceiver;
import io.geosieve.plan.Branch;
import io.geosieve.plan.Plan;
import io.geosieve.sql.Database;
import io.geosieve.sql.Sharing;
import io.geosieve.state.Accounts;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A plan on a stream in memory, with a scanner for each partition and a clock that the test moves. */
final class Simulation {
    static final long T = 1_800_000_000_000L;

    final List<List<Object>> rows = new ArrayList<>();
    private final Database db;
    private final List<List<String>> partitions = new ArrayList<>();
    private final List<Scanner> scanners = new ArrayList<>();
    private final SplittableRandom random;
    private final RouteTable routes;
    private MemberShare share;
    private Collector collector;
    private long revision;
    private long nanos;
    private int unreachable = -1;

    Simulation(Database db, Plan plan, int partitionCount, long seed) {
        this.db = db;
        random = new SplittableRandom(seed);
        routes = plan.isShared() ? new RouteTable(() -> revision) : null;
        IntStream.range(0, partitionCount).forEach(each -> partitions.add(new ArrayList<>()));
        List<Position> starts = IntStream.range(0, partitionCount)
                .mapToObj(each -> Position.at(each, 0))
                .toList();
        start(plan, new SourceProgress("s", starts, Long.MIN_VALUE));
    }

    /** A region, and a stream with a lateness of 2 s and an idle time of 10 s. */
    static Database catalog(Path folder) {
        return new Database(folder)
                .file("z.json", Database.layer(Database.square(0, "\"name\":\"a\"")))
                .define("""
                CREATE LAYER zones FROM 'z.json';
                CREATE STREAM s WITH (format = 'csv', columns = 'time, lon, lat', time_format = 'epoch_ms',
                  lateness = '2s', idle = '10s')""");
    }

    /** Counts by region in the {@link #catalog}. */
    static Plan counts(Database db, long windowSeconds, String clauses) {
        return db.plan("SELECT name, COUNT(*) FROM s [WINDOW %ds] JOIN zones z ON ST_Covers(z, s) GROUP BY name %s"
                        .formatted(windowSeconds, clauses))
                .plan();
    }

    void start(Plan plan, SourceProgress from) {
        start(plan, new Checkpoint(List.of(from)));
    }

    void start(Plan plan, Checkpoint from) {
        share = new MemberShare(
                plan, db.data(plan), partitions.size(), () -> nanos, routes, Profile.NONE, Accounts.roomy());
        Branch branch = plan.branches().get(0);
        scanners.clear();
        for (Position position : from.source(0).positions()) {
            FeedScanner.Start start = new FeedScanner.Start(
                    position.partition(),
                    position.partition(),
                    List.of(position),
                    from.source(0).notBefore());
            scanners.add(new FeedScanner(
                    share,
                    branch,
                    start,
                    FeedScanner.Source.of(branch, new ListFeed(position)),
                    LaneMap.ONE,
                    () -> nanos));
        }
        collector = new Collector(share, from, RowReceiver.ofRows(plan.zone(), rows::add), nanos);
    }

    void restart() {
        start(share.plan(), checkpoint());
    }

    Checkpoint checkpoint() {
        return Checkpoint.of(collector.checkpoint());
    }

    PlanProgress progress() {
        return collector.progress(Optional.empty());
    }

    /** Takes up the layers and tables as they are now. */
    void reload() {
        share.use(db.data(share.plan()));
    }

    /** Adds a query to a shared plan. Its rows end with the tag. */
    void join(long tag, Sharing query) {
        revision++;
        routes.put(new RouteTable.Route(
                "route" + revision, tag, revision, RowCodec.decode(RowCodec.encode(query.keys()))));
    }

    void cutOff(int partition) {
        unreachable = partition;
    }

    void send(int partition, String message) {
        partitions.get(partition).add(message);
    }

    /** One record in the region at each step of time, counted from {@link #T}. */
    void send(int partition, long from, long to, long step) {
        for (long time = from; time < to; time += step) {
            send(partition, (T + time) + ",0.5,0.5");
        }
    }

    /** Gives scanners turns at random, for this long. */
    void run(long millis) {
        for (long end = nanos + millis * 1_000_000; nanos < end; nanos += 2_000_000) {
            step(random.nextInt(scanners.size()));
        }
    }

    /** Lets time pass, and then gives one partition's scanner a turn. */
    void turn(int partition, Duration after) {
        nanos += after.toNanos();
        step(partition);
    }

    /** The last row of each window as "count note", by its start in seconds from {@link #T}. */
    Map<Long, String> windows() {
        Map<Long, String> windows = new TreeMap<>();
        rows.forEach(row -> windows.put(
                (((OffsetDateTime) row.get(0)).toInstant().toEpochMilli() - T) / 1000,
                row.get(3) + " " + row.get(row.size() - 1)));
        return windows;
    }

    private void step(int partition) {
        scanners.get(partition).step().forEach(parcel -> collector.add(parcel, nanos));
    }

    private final class ListFeed implements Feed {
        private final Messages messages = new Messages(StreamSource.Format.CSV);
        private final int partition;
        private int offset;

        ListFeed(Position start) {
            partition = start.partition();
            offset = (int) start.offset();
        }

        @Override
        public Optional<Delivery> poll() {
            List<String> all = partitions.get(partition);
            for (int left = 1 + random.nextInt(400);
                    left > 0 && offset < all.size() && partition != unreachable;
                    left--, offset++) {
                messages.add(
                        offset,
                        all.get(offset) == null
                                ? null
                                : ByteBuffer.wrap(all.get(offset).getBytes(StandardCharsets.UTF_8)));
            }
            List<Delivery> blocks = new ArrayList<>();
            if (!messages.isEmpty()) {
                messages.drain(partition, nanos, 1, blocks::add);
            }
            return blocks.stream().findAny();
        }

        @Override
        public int partitionCount() {
            return partitions.size();
        }

        @Override
        public List<Position> positions() {
            return List.of(Position.at(partition, offset));
        }

        @Override
        public long quietNanos(int ours, long since) {
            return offset == partitions.get(ours).size() && ours != unreachable ? nanos - since : 0;
        }
    }
}
