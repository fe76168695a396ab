package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.GeoSieveException;
import io.geosieve.client.InvalidRequestException;
import io.geosieve.client.PushStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Five threads that push a {@link DrillBatch} for each tick, and note what they are told. Two use the SDK, and two POST to
 * any member with an Idempotency-Key. These repeat a batch until it is acknowledged. The last POSTs each only once.
 */
final class DrillSenders {
    /** Those before it have every batch acknowledged in the end. */
    static final int CARELESS = 4;

    /** No sender gets more ticks ahead of the slowest. The stream's lateness covers that, so no record is late. */
    private static final int LEAD = 20;

    /** A sender of POSTs changes members seldom, since each try at a paused one costs it its patience. */
    private static final int TICKS_WITH_A_MEMBER = 25;

    private static final int SDK_SENDERS = 2;
    private static final long PACE_NANOS = 40_000_000;
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    enum Outcome {
        ACKNOWLEDGED,
        REFUSED,
        UNKNOWN
    }

    private final GeoSieve geo;
    private final GeoSieve impatient;
    private final Members members;
    private final int size;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    /** Each sender's first tick that is not done. */
    private final AtomicIntegerArray ticks = new AtomicIntegerArray(CARELESS + 1);

    private final Map<DrillBatch, Outcome> unacknowledged = new ConcurrentHashMap<>();
    private final AtomicInteger refusals = new AtomicInteger();
    private final AtomicInteger repeats = new AtomicInteger();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

    /** Creates the stream {@code fleet}. */
    DrillSenders(GeoSieve geo, Members members, int size) {
        this.geo = geo;
        this.members = members;
        this.size = size;
        impatient = connectImpatiently();
        geo.execute("CREATE STREAM fleet WITH (format = 'csv', columns = '" + DrillBatch.COLUMNS
                + "', time_format = 'epoch_ms', entity = 'vid', retention = '7d', lateness = '" + (LEAD + 2)
                + "s', partitions = " + size + ")");
    }

    void start() {
        IntStream.rangeClosed(0, CARELESS).forEach(sender -> inBackground(() -> send(sender)));
    }

    /** Runs it until the process ends. If it throws, so does the next {@link #await}. */
    void inBackground(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((ended, failure) -> fail(failure));
        thread.start();
    }

    void fail(Throwable failure) {
        failures.add(failure);
    }

    void await(BooleanSupplier condition, Supplier<String> description) {
        Await.until(
                () -> !failures.isEmpty() || condition.getAsBoolean(),
                () -> description.get() + "; the senders are at " + ticks);
        if (!failures.isEmpty()) {
            throw new AssertionError(failures.peek());
        }
    }

    /** The first tick that some sender is not done with. */
    int done() {
        return IntStream.rangeClosed(0, CARELESS).map(ticks::get).min().orElseThrow();
    }

    /** The first tick that no sender has begun. */
    int unsent() {
        return 1 + IntStream.rangeClosed(0, CARELESS).map(ticks::get).max().orElseThrow();
    }

    /** Of a tick that is {@link #done}. */
    Outcome outcome(DrillBatch batch) {
        return unacknowledged.getOrDefault(batch, Outcome.ACKNOWLEDGED);
    }

    void awaitProgress() {
        int tick = unsent();
        await(() -> done() > tick, () -> "no push is taken");
    }

    /** A full disk may have room left in a file's last block, or gain some as old files are deleted. */
    void awaitRefusalOrProgress() {
        int before = refusals.get();
        int tick = unsent() + LEAD;
        await(() -> refusals.get() > before || done() > tick, () -> "no push is taken or refused");
    }

    @Override
    public String toString() {
        List<Outcome> outcomes = List.copyOf(unacknowledged.values());
        long unknown = outcomes.stream().filter(Outcome.UNKNOWN::equals).count();
        return "%,d records were acknowledged and %,d batches sent again; %,d POSTs stayed refused and %,d of unknown outcome"
                .formatted(
                        (IntStream.rangeClosed(0, CARELESS)
                                                .mapToLong(ticks::get)
                                                .sum()
                                        - outcomes.size())
                                * DrillBatch.RECORDS,
                        repeats.get(),
                        outcomes.size() - unknown,
                        unknown);
    }

    private void send(int sender) {
        PushStream stream = (sender == 0 ? impatient : geo).stream("fleet");
        int member = sender % size;
        while (true) {
            LockSupport.parkNanos(PACE_NANOS);
            DrillBatch batch = new DrillBatch(sender, ticks.get(sender));
            if (batch.tick() >= done() + LEAD) {
                continue;
            }
            Outcome outcome = sender < SDK_SENDERS ? push(stream, batch) : post(member, batch);
            if (outcome != Outcome.ACKNOWLEDGED || batch.tick() % TICKS_WITH_A_MEMBER == 0) {
                member = ThreadLocalRandom.current().nextInt(size);
            }
            if (outcome == Outcome.ACKNOWLEDGED) {
                ticks.incrementAndGet(sender);
            } else if (sender == CARELESS) {
                unacknowledged.put(batch, outcome);
                ticks.incrementAndGet(sender);
            } else {
                repeats.incrementAndGet();
            }
        }
    }

    private Outcome push(PushStream stream, DrillBatch batch) {
        try {
            stream.send(batch.records());
            return Outcome.ACKNOWLEDGED;
        } catch (InvalidRequestException e) {
            throw e;
        } catch (GeoSieveException e) {
            refusals.incrementAndGet();
            return Outcome.UNKNOWN;
        }
    }

    /** It gives up during most faults, so that its caller has to send the batch again. */
    private GeoSieve connectImpatiently() {
        return GeoSieve.builder()
                .addresses(IntStream.range(0, size).mapToObj(members::address).toArray(String[]::new))
                .token(Members.TOKEN)
                .timeout(PATIENCE)
                .connect();
    }

    private Outcome post(int member, DrillBatch batch) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(members.url(member) + "api/v1/streams/fleet"))
                .header("Authorization", "Bearer " + Members.TOKEN)
                .timeout(PATIENCE)
                .POST(HttpRequest.BodyPublishers.ofString(batch.csv()));
        if (batch.sender() != CARELESS) {
            request.header("Idempotency-Key", batch.sender() + "-" + batch.tick());
        }
        try {
            HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).as(response.body()).isIn(200, 503, 504);
            if (response.statusCode() == 200) {
                assertThat(response.body()).contains("\"accepted\":" + DrillBatch.RECORDS);
                return Outcome.ACKNOWLEDGED;
            }
            refusals.incrementAndGet();
            return response.statusCode() == 504 ? Outcome.UNKNOWN : Outcome.REFUSED;
        } catch (ConnectException e) {
            return Outcome.REFUSED;
        } catch (IOException | InterruptedException e) {
            return Outcome.UNKNOWN;
        }
    }
}
