package io.geosieve.runtime;

import io.geosieve.control.Throttle;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.RouteTable;
import io.geosieve.operator.StaticData;
import io.geosieve.operator.Tally;
import io.geosieve.operator.sampling.Credits;
import io.geosieve.operator.sampling.RateSupply;
import io.geosieve.operator.sampling.RepeatableRates;
import io.geosieve.plan.Plan;
import io.geosieve.state.MemoryAccount;
import io.geosieve.stats.Budget;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What the threads of one plan have in common on one member. Thread-safe. */
public final class MemberShare {
    private final Plan plan;
    private final Tally tally = new Tally();
    private final Map<String, Long> rejected = new ConcurrentHashMap<>();
    private final Set<Integer> satisfied = ConcurrentHashMap.newKeySet();
    private final Throttle throttle;
    private final RateSupply rates;
    private final @Nullable RouteTable routes;
    private final Profile profile;
    private final MemoryAccount memory;
    private final ParcelsInFlight inFlight;
    private final Credits credits = new Credits(true);
    private final AtomicLong startedNanos = new AtomicLong();
    private volatile long readNanos;
    private volatile StaticData data;
    private volatile long watermark = Long.MIN_VALUE;

    /** {@code scanners} counts those of all branches. A shared plan has routes. */
    public MemberShare(
            Plan plan,
            StaticData data,
            int scanners,
            LongSupplier nanoClock,
            @Nullable RouteTable routes,
            Profile profile,
            MemoryAccount memory) {
        this.memory = memory;
        inFlight = new ParcelsInFlight(memory, scanners);
        this.plan = plan;
        this.routes = routes;
        this.profile = profile;
        this.data = data;
        Duration brake = plan.latency()
                .filter(latency -> latency.pid() == null)
                .map(Budget.Latency::lag)
                .orElse(null);
        throttle = new Throttle(scanners, brake, nanoClock);
        boolean endless = !plan.root().ends();
        rates = plan.sampled()
                .map(aggregate -> aggregate.newRateRule(endless))
                .map(rule -> endless || plan.latency().isPresent()
                        ? RateSupply.live(rule, throttle::fraction)
                        : new RepeatableRates(rule))
                .orElse(RateSupply.EXACT);
    }

    public Plan plan() {
        return plan;
    }

    public MemoryAccount memory() {
        return memory;
    }

    public Tally tally() {
        return tally;
    }

    /** By reason. */
    public Map<String, Long> rejected() {
        return new TreeMap<>(rejected);
    }

    public Throttle throttle() {
        return throttle;
    }

    public StaticData data() {
        return data;
    }

    /** Each thread takes it up before its next batch. */
    public void use(StaticData replacement) {
        data = replacement;
    }

    /** Tells the scanners how far the merge has come, so that they can quote the records that it would drop. */
    public void noteWatermark(long ofMerge) {
        watermark = ofMerge;
    }

    public RateSupply rates() {
        return rates;
    }

    /** Of an input that ends: from the first block to the last. */
    public Duration readTime() {
        return Duration.ofNanos(readNanos);
    }

    OperatorContext newContext(int threads) {
        return new OperatorContext(plan.zone(), data, tally, routes, memory, threads);
    }

    ParcelsInFlight inFlight() {
        return inFlight;
    }

    Profile profile() {
        return profile;
    }

    @Nullable
    RouteTable routes() {
        return routes;
    }

    /** The threads that sample one file share them. */
    Credits credits() {
        return credits;
    }

    long watermark() {
        return watermark;
    }

    void count(Map<String, Long> byReason) {
        byReason.forEach((reason, count) -> rejected.merge(reason, count, Long::sum));
    }

    /** Whether the result needs no more rows of a branch. */
    public boolean isSatisfied(int branch) {
        return satisfied.contains(branch);
    }

    void satisfy(int branch) {
        satisfied.add(branch);
    }

    /** The time since the first scanner called this. */
    long nanosSinceStart() {
        long now = System.nanoTime();
        startedNanos.compareAndSet(0, now);
        return now - startedNanos.get();
    }

    void noteEndOfInput() {
        readNanos = nanosSinceStart();
    }
}
