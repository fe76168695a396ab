package io.geosieve.runtime;

import io.geosieve.connector.LiveSource;
import io.geosieve.connector.stream.Feed;
import io.geosieve.control.Work;
import io.geosieve.format.PointReader;
import io.geosieve.format.points.TextBlock;
import io.geosieve.format.points.row.Findings;
import io.geosieve.model.Parcel;
import io.geosieve.model.Partial;
import io.geosieve.model.PartitionReport;
import io.geosieve.model.Position;
import io.geosieve.model.Rates;
import io.geosieve.model.RoutesSeen;
import io.geosieve.model.ScanHealth;
import io.geosieve.model.ScanReport;
import io.geosieve.operator.RouteTable;
import io.geosieve.operator.sampling.Credits;
import io.geosieve.plan.Branch;
import io.geosieve.stats.Budget;
import io.geosieve.stats.Sampling;
import io.geosieve.window.Windows;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * One thread's way through its partitions of a stream. It reports when a partition's time leaves a pane, so that results
 * follow at once, and several times a second besides.
 */
public final class FeedScanner implements Scanner {
    private static final long REPORT_NANOS = 250_000_000;

    /** Under a latency budget a block this small is read in full: it costs little, and keeps a quiet partition's time. */
    private static final int SMALL_BLOCK_BYTES = 2048;

    private final Branch branch;
    private final LaneMap lanes;
    private final boolean sampled;
    private final boolean paced;
    private final MemberShare share;
    private final int id;
    private final int number;
    private final Feed feed;
    private final ParcelsInFlight.Sender sender;
    private final LongSupplier nanoClock;
    private final long lateness;
    private final boolean told;
    private final long idleNanos;
    private final long budgetNanos;
    private final RejectLog rejects = new RejectLog();
    private final SpanLog spans = new SpanLog();
    private final TimeGate gate;
    private final Map<Integer, Partition> partitions = new HashMap<>();
    private Fragment fragment;
    private boolean ended;
    private long reportedAt;
    private long offered;
    private long kept;
    private long lagNanos;
    private long arrivalMillis;
    private RoutesSeen routes = RoutesSeen.NONE;

    private final class Partition {
        final EventClock clock;

        /** The rates that skipped records since the last one was parsed: those may be as new as the next. */
        final Set<Rates> skipping = new HashSet<>();

        long deliveredAt = nanoClock.getAsLong();
        long jumpingSince;
        boolean delivered;

        /** Whether records were deleted unread, and none has come since to tell up to when. */
        boolean afterGap;

        long missedUntil = Long.MIN_VALUE;

        Partition(Position start) {
            clock = new EventClock(start.clock(), lateness, told);
            afterGap = start.skipRate() == 0;
            if (start.skipRate() < 1 && !afterGap) {
                skipping.add(Rates.FULL.afterSeek(start.skipRate()));
            }
        }
    }

    /**
     * Where a scanner begins.
     *
     * @param id among the scanners of the cluster
     * @param number among the scanners of its member
     * @param notBefore the event time before which records are none of the plan's business
     */
    public record Start(int id, int number, List<Position> positions, long notBefore) {}

    /** A feed, and how its records are read and their times judged. */
    public record Source(Feed feed, Function<Findings.Sink, PointReader> readers) {
        public static Source of(Branch branch, Feed feed) {
            return new Source(feed, ((LiveSource) branch.scan().source()).format()::newReader);
        }
    }

    public FeedScanner(
            MemberShare share, Branch branch, Start start, Source source, LaneMap lanes, LongSupplier nanoClock) {
        LiveSource live = (LiveSource) branch.scan().source();
        Optional<Budget.Latency> budget = branch.sampling().flatMap(Sampling::latency);
        this.branch = branch;
        this.lanes = lanes;
        sampled = branch.sampling().isPresent();
        paced = budget.isPresent();
        this.share = share;
        sender = share.inFlight().newSender();
        this.id = start.id();
        this.number = start.number();
        this.feed = source.feed();
        this.nanoClock = nanoClock;
        lateness = live.stream().timing().lateness().toMillis();
        told = live.stream().timing().told();
        idleNanos = live.stream().timing().idle().toNanos();
        budgetNanos = budget.map(latency -> latency.lag().toNanos()).orElse(Long.MAX_VALUE);
        gate = new TimeGate(
                source.readers().apply(rejects),
                branch.windows().map(Windows::newPaneFinder).orElse(null),
                lateness,
                live.read().needsTime() ? start.notBefore() : Long.MIN_VALUE,
                rejects::addLate);
        start.positions().forEach(position -> partitions.put(position.partition(), new Partition(position)));
        fragment = newFragment();
        long revision = revision();
        routes = new RoutesSeen(revision, revision, EventClock.UNSET);
        reportedAt = nanoClock.getAsLong() - REPORT_NANOS;
    }

    @Override
    public List<Parcel> step() {

        ended = feed.hasEnded();
        if (ended || !share.data().version().equals(fragment.context().data().version())) {
            List<Parcel> last = report();
            fragment.close();
            fragment = newFragment();
            return last;
        }
        long began = nanoClock.getAsLong();
        Optional<Feed.Delivery> delivery = feed.poll();
        feed.takeGaps().forEach(this::noteGap);
        boolean paneEnded = false;
        if (delivery.isPresent()) {
            takeUpRoutes();
            paneEnded = process(delivery.get(), began);
        } else {
            lagNanos = 0;
            share.throttle().report(number, new Work(0, 0, 0, 0));
        }
        boolean due = paneEnded
                || routes.revision() != routes.former()
                || fragment.outlet().isDue()
                || nanoClock.getAsLong() - reportedAt >= REPORT_NANOS;
        return due ? report() : List.of();
    }

    @Override
    public boolean hasEnded() {
        return ended;
    }

    @Override
    public boolean hasRoom() {
        return sender.hasRoom();
    }

    @Override
    public void close() {
        sender.close();
        fragment.close();
        feed.close();
    }

    private Fragment newFragment() {
        return Fragment.ofScanner(share, branch, gate, new Credits(false), lanes);
    }

    private long revision() {
        RouteTable table = share.routes();
        return table == null ? 0 : table.refresh();
    }

    /** Before each block, so that a query misses no record that was sent after it was made. */
    private void takeUpRoutes() {
        long revision = revision();
        if (revision != routes.revision()) {
            long clock = partitions.values().stream()
                    .mapToLong(partition -> partition.clock.now())
                    .max()
                    .orElse(EventClock.UNSET);
            routes = new RoutesSeen(revision, routes.revision(), clock);
        }
    }

    private Partition partition(int id) {
        return partitions.computeIfAbsent(id, unknown -> new Partition(Position.at(id, 0)));
    }

    private void noteGap(Feed.Gap gap) {
        Partition partition = partition(gap.partition());
        partition.afterGap = true;
        partition.missedUntil = Math.max(partition.missedUntil, partition.clock.now() + lateness);
        rejects.addMissed(gap.records());
    }

    /** Tells whether the partition's time has left a pane. */
    private boolean process(Feed.Delivery delivery, long began) {
        TextBlock block = delivery.block();
        Partition partition = partition(block.partition());
        gate.begin(partition.clock, Long.MIN_VALUE);
        long ownFloor = gate.floor();
        gate.begin(partition.clock, share.watermark());
        long floor = gate.floor();
        rejects.begin(delivery);
        if (!partition.clock.isJumping()) {
            partition.jumpingSince = nanoClock.getAsLong();
        }
        Rates rates = ratesFor(delivery);
        ScanOperator.Outcome outcome = fragment.read(block, rates);

        long now = nanoClock.getAsLong();
        lagNanos = Math.max(0, now - delivery.arrivalNanos());
        arrivalMillis = System.currentTimeMillis() - TimeUnit.NANOSECONDS.toMillis(lagNanos);
        offered += outcome.offered() + delivery.emptyMessages();
        kept += outcome.kept();
        // Fetching is work, but waiting for records that had not arrived is not.
        long busy = Math.min(now - began, lagNanos);
        share.throttle().report(number, new Work(busy, lagNanos, outcome.offered(), outcome.kept()));
        noteTime(partition, now);
        noteRates(partition, floor, rates);
        gate.begin(partition.clock, Long.MIN_VALUE);
        return gate.floor() > ownFloor;
    }

    private Rates ratesFor(Feed.Delivery delivery) {
        TextBlock block = delivery.block();
        boolean small = paced && block.to() - block.from() < SMALL_BLOCK_BYTES;
        Rates rates = !sampled || small ? Rates.FULL : share.rates().ratesFor(block.sequence());
        return delivery.fetched() < 1 ? rates.afterSeek(delivery.fetched()) : rates;
    }

    private void noteTime(Partition partition, long now) {
        if (gate.times().oldest() <= gate.times().newest()) {
            partition.delivered = true;
            partition.deliveredAt = now;
            if (partition.afterGap) {
                partition.missedUntil =
                        Math.max(partition.missedUntil, gate.times().oldest() + lateness);
                partition.afterGap = false;
            }
        }
        if (now - partition.jumpingSince >= idleNanos) {
            partition.clock.hurry();
        }
    }

    /** A record that was not parsed may belong to any pane that was open, or that the next record opens. */
    private void noteRates(Partition partition, long floor, Rates rates) {
        TimeGate.Times times = gate.times();
        long clock = partition.clock.now();
        boolean overBudget = lagNanos > budgetNanos;
        spans.add(times.oldest(), Math.min(clock, times.newest()), rates, overBudget);
        spans.add(times.earliestAhead(), times.newest(), rates, overBudget);
        boolean skipped = rates.read() < 1 || rates.fetched() < 1;
        if (skipped) {
            partition.skipping.add(rates);
        }
        if (!partition.skipping.isEmpty()) {
            long reach = clock == EventClock.UNSET ? times.newest() : clock + lateness;
            partition.skipping.forEach(each -> spans.add(floor, reach, each, false));
            if (times.oldest() <= times.newest()) {
                partition.skipping.retainAll(skipped ? Set.of(rates) : Set.of());
            }
        }
    }

    /** Hands over what has been added up since the last report. */
    private List<Parcel> report() {
        reportedAt = nanoClock.getAsLong();
        List<Partial> partials = sender.ofScanner(fragment.outlet(), branch, lanes.count(), spans.take());
        if (sampled) {
            share.rates().learn(0, partials.get(0));
        }
        List<PartitionReport> reports =
                feed.positions().stream().map(this::describe).toList();
        if (!reports.isEmpty() && paced) {
            share.throttle().setFloor(feed.leastUsefulFraction());
        }
        RoutesSeen seen = routes;
        routes = new RoutesSeen(seen.revision(), seen.revision(), EventClock.UNSET);
        ScanReport report = new ScanReport(
                id,
                feed.partitionCount(),
                reports,
                fragment.context().data().version().hashCode(),
                takeHealth(),
                seen);
        return IntStream.range(0, lanes.count())
                .mapToObj(lane -> new Parcel(branch.number(), lane, Parcel.UNORDERED, partials.get(lane), report, null))
                .toList();
    }

    private PartitionReport describe(Position position) {
        Partition partition = partition(position.partition());
        double skipRate = partition.skipping.stream()
                .mapToDouble(rates -> rates.read() * rates.fetched())
                .min()
                .orElse(1);
        PartitionReport report = new PartitionReport(
                new Position(
                        position.partition(),
                        position.offset(),
                        partition.clock.reading(),
                        partition.afterGap ? 0 : skipRate,
                        position.memory()),
                partition.delivered,
                feed.quietNanos(position.partition(), partition.deliveredAt) >= Math.max(1, idleNanos),
                partition.clock.isJumping(),
                feed.passedBy(position.partition()),
                partition.missedUntil,
                feed.watermark());
        partition.missedUntil = Long.MIN_VALUE;
        partition.delivered = false;
        return report;
    }

    private ScanHealth takeHealth() {
        RejectLog.Entries entries = rejects.take();
        share.count(entries.counts());
        ScanHealth health = new ScanHealth(
                offered,
                kept,
                entries.counts(),
                entries.examples(),
                entries.lateBy(),
                arrivalMillis,
                TimeUnit.NANOSECONDS.toMillis(lagNanos),
                share.throttle().fraction(),
                feed.problem().orElse(null),
                feed.loss().or(rejects::doubt).orElse(null));
        offered = 0;
        kept = 0;
        arrivalMillis = 0;
        return health;
    }
}
