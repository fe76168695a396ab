package io.geosieve.operator;

import static java.util.Objects.requireNonNull;

import io.geosieve.model.RoutesSeen;
import io.geosieve.state.MemoryAccount;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** What the operators of one thread know beside their input, and where they report. */
public final class OperatorContext {
    private final ZoneId zone;
    private final Tally tally;
    private final @Nullable RouteTable routes;
    private final MemoryAccount memory;
    private final int threads;
    private final Map<Integer, Operator> operators = new HashMap<>();
    private final Rejections rejections = new Rejections();
    private StaticData data;
    private StreamClock clock = StreamClock.NONE;
    private LongPredicate owned = hash -> true;
    private ErasedKeys erased;
    private RoutesSeen seen = RoutesSeen.NONE;
    private @Nullable Meter charged;
    private long chargedSince;
    private boolean timed = true;

    /** So many {@code threads} of the member run these same operators, each on its own keys. A shared plan has routes. */
    public OperatorContext(
            ZoneId zone, StaticData data, Tally tally, @Nullable RouteTable routes, MemoryAccount memory, int threads) {
        this.zone = zone;
        erased = new ErasedKeys(Map.of(), zone);
        this.data = data;
        this.tally = tally;
        this.routes = routes;
        this.memory = memory;
        this.threads = threads;
    }

    public ZoneId zone() {
        return zone;
    }

    public Tally tally() {
        return tally;
    }

    /** The query's, for all its threads. */
    public MemoryAccount memory() {
        return memory;
    }

    public int threads() {
        return threads;
    }

    public Rejections rejections() {
        return rejections;
    }

    /** The layers and tables. They are replaced only between batches, right after the thread has sent on all its rows. */
    public StaticData data() {
        return data;
    }

    public void use(StaticData replacement) {
        data = replacement;
    }

    /** Whether an operator further on waits for the watermark, so that it is worth working out. */
    public boolean needsTime() {
        return timed;
    }

    public void setNeedsTime(boolean needed) {
        timed = needed;
    }

    public StreamClock clock() {
        return clock;
    }

    /** Whether the key with this hash is among this thread's. */
    public boolean owns(long hash) {
        return owned.test(hash);
    }

    public void setLane(StreamClock ofInput, LongPredicate ownKeys) {
        clock = ofInput;
        owned = ownKeys;
    }

    /** For {@link Operator#restored}. */
    public ErasedKeys erased() {
        return erased;
    }

    public void setErased(ErasedKeys keys) {
        erased = keys;
    }

    /** Only of a shared plan. */
    public RouteTable routes() {
        return requireNonNull(routes);
    }

    /** Which routes the rows in hand were read for. */
    public RoutesSeen routesSeen() {
        return seen;
    }

    public void setRoutesSeen(RoutesSeen ofRows) {
        seen = ofRows;
    }

    public void register(int relation, Operator operator) {
        operators.put(relation, operator);
    }

    /** The operator of this thread that makes a relation, if it is of this kind. */
    public <O> Optional<O> operator(int relation, Class<O> kind) {
        return Optional.ofNullable(operators.get(relation))
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    /** From now on the thread's time counts for this meter; with null, for none. */
    public void charge(@Nullable Meter meter) {
        long now = System.nanoTime();
        if (charged != null) {
            charged.addNanos(now - chargedSince);
        }
        charged = meter;
        chargedSince = now;
    }
}
