package io.geosieve.testbed;

import static io.geosieve.testbed.DrillSenders.CARELESS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.geosieve.client.Gap;
import io.geosieve.client.GeoSieve;
import io.geosieve.client.Row;
import io.geosieve.client.RowListener;
import io.geosieve.client.Rows;
import io.geosieve.client.UnavailableException;
import io.geosieve.testbed.DrillSenders.Outcome;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Says what must come of the drill's records: in the history, in windows, in running totals and as events. Each subscriber
 * lives through all faults, and must get each final row once, with no gap.
 */
final class DrillOracle {
    private static final int WINDOW_TICKS = 5;
    private static final String WINDOW = "INTERVAL '" + WINDOW_TICKS + "' SECOND";
    private static final String BATCHES = "SELECT sender, tick, COUNT(*) AS n, SUM(flag) AS flags FROM fleet ";
    private static final int SILENCE_MILLIS = 5000;
    private static final long RECONNECT_NANOS = 200_000_000;

    private final GeoSieve geo;
    private final Members members;
    private final int size;
    private final DrillSenders senders;
    private final List<Tally> windows = new ArrayList<>();
    /** By sender, the tick at which its last running total ended. */
    private final Map<Integer, Integer> totals = new ConcurrentHashMap<>();
    /** By vehicle. */
    private final Map<Integer, Integer> crossings = new ConcurrentHashMap<>();

    private int checked;

    /** Creates the queries, and subscribes to them. */
    DrillOracle(Path folder, GeoSieve geo, Members members, int size, DrillSenders senders) throws IOException {
        this.geo = geo;
        this.members = members;
        this.size = size;
        this.senders = senders;
        geo.execute(
                "CREATE LAYER zones FROM ?",
                Fleet.zones(folder.resolve("zones.geojson"), 0).toString());
        String batches = BATCHES + "[WINDOW " + WINDOW + "] %s GROUP BY sender, tick";
        create("windows", batches.formatted(""), tally("windows", 0, CARELESS)::add);
        create("copy", "SELECT sender, tick, n, flags FROM windows", tally("the query over windows", 0, CARELESS)::add);
        // These two share a plan.
        for (int sender : List.of(0, 2)) {
            String name = "windows_of_" + sender;
            create(name, batches.formatted("WHERE sender = " + sender), tally(name, sender, sender)::add);
        }
        create(
                "totals",
                "SELECT sender, COUNT(*) AS n, SUM(tick) AS ticks FROM fleet [WINDOW UNBOUNDED] WHERE sender < "
                        + CARELESS + " GROUP BY sender EMIT EVERY " + WINDOW,
                this::checkTotal);
        create("visits", "SELECT * FROM EVENTS(fleet, zones) WHERE sender < " + CARELESS, this::checkEvent);
        Tally overHttp = tally("windows over HTTP", 0, CARELESS);
        senders.inBackground(() -> followOverHttp(overHttp));
    }

    /** Waits until all that has been sent, and a little more, is in the history and has reached every subscriber. */
    void awaitExact() {
        int end = senders.unsent() + 1;
        senders.await(() -> senders.done() >= end, () -> "no push is taken");
        history(checked, end).assertComplete(checked, end);
        for (Tally tally : windows) {
            senders.await(() -> tally.isPast(end), () -> tally.name + " has no row after tick " + end);
            tally.assertComplete(checked, end);
        }
        senders.await(
                () -> IntStream.range(0, CARELESS).allMatch(sender -> totals.getOrDefault(sender, 0) >= end),
                () -> "the running totals are at " + totals);
        senders.await(
                () -> vehiclesBehind(end).isEmpty(),
                () -> "no event before tick " + end + " of " + vehiclesBehind(end));
        checked = end;
        Faults.tell("exact up to tick " + end);
    }

    /** Also reads the whole history, and the rows that a new subscriber gets. Returns a summary. */
    String checkAll() {
        awaitExact();
        Tally history = history(0, checked);
        history.assertComplete(0, checked);
        Tally replay = new Tally("windows from the start", 0, CARELESS);
        subscribe("windows", replay::add);
        senders.await(() -> replay.isPast(checked), () -> replay.name + " has not caught up");
        replay.assertComplete(0, checked);
        // A POST of unknown outcome may be stored so long after that it is late for its window.
        for (int tick = 0; tick < checked; tick++) {
            DrillBatch batch = new DrillBatch(CARELESS, tick);
            assertThat(replay.has(batch))
                    .as("%s in both readings", batch)
                    .isEqualTo(windows.get(0).has(batch));
            assertThat(history.has(batch) || !replay.has(batch))
                    .as("%s is in its window only", batch)
                    .isTrue();
        }
        return "%s. %,d events were checked."
                .formatted(
                        senders, crossings.values().stream().mapToLong(n -> n).sum());
    }

    private Tally tally(String name, int firstSender, int lastSender) {
        Tally tally = new Tally(name, firstSender, lastSender);
        windows.add(tally);
        return tally;
    }

    /** A history that has yet to recover from a full disk may say that it is behind, but may lack nothing in silence. */
    private Tally history(int from, int to) {
        Tally tally = new Tally("the history", 0, CARELESS);
        senders.await(
                () -> {
                    try (Rows rows = geo.query(
                            BATCHES + "WHERE time >= ? AND time < ? GROUP BY sender, tick",
                            Instant.ofEpochMilli(DrillBatch.millis(from)),
                            Instant.ofEpochMilli(DrillBatch.millis(to)))) {
                        List<Row> all = rows.toList();
                        if (!rows.warnings().isEmpty()) {
                            Faults.tell("the history warns: " + rows.warnings());
                            return false;
                        }
                        all.forEach(tally::add);
                        return true;
                    } catch (UnavailableException e) {
                        Faults.tell("the history does not answer: " + e.getMessage());
                        return false;
                    }
                },
                () -> "the history does not recover");
        return tally;
    }

    private void checkTotal(Row row) {
        int sender = (int) row.integer("sender");
        long end = totals.merge(sender, WINDOW_TICKS, Integer::sum);
        assertThat(List.of(millis(row, "window_end"), row.integer("n"), row.integer("ticks")))
                .as("the running total %s", row)
                .containsExactly(
                        DrillBatch.millis((int) end),
                        end * DrillBatch.RECORDS,
                        end * (end - 1) / 2 * DrillBatch.RECORDS);
    }

    private void checkEvent(Row row) {
        int vehicle = (int) row.integer("entity");
        int crossing = crossings.merge(vehicle, 1, Integer::sum) - 1;
        assertThat(List.of(row.string("event"), row.string("cause"), millis(row, "time")))
                .as("the event %s", row)
                .isEqualTo(List.of(
                        crossing % 2 == 0 ? "enter" : "exit",
                        crossing == 0 ? "first_seen" : "crossed",
                        DrillBatch.millis(DrillBatch.tickOfCrossing(vehicle, crossing))));
    }

    private List<Integer> vehiclesBehind(int end) {
        return IntStream.range(0, CARELESS)
                .flatMap(DrillBatch::vehicles)
                .filter(vehicle -> DrillBatch.tickOfCrossing(vehicle, crossings.getOrDefault(vehicle, 0)) < end)
                .limit(10)
                .boxed()
                .toList();
    }

    private static long millis(Row row, String column) {
        return row.time(column).toInstant().toEpochMilli();
    }

    private void create(String query, String select, Consumer<Row> check) {
        geo.execute("CREATE QUERY " + query + " AS " + select);
        subscribe(query, check);
    }

    private void subscribe(String query, Consumer<Row> check) {
        geo.subscribeFromStart(query, new RowListener() {
            @Override
            public void onRow(Row row) {
                try {
                    if (query.equals("visits") || Tape.isFinal(row)) {
                        check.accept(row);
                    }
                } catch (AssertionError wrong) {
                    senders.fail(wrong);
                }
            }

            @Override
            public void onGap(Gap gap) {
                senders.fail(new AssertionError(query + ": " + gap));
            }

            @Override
            public void onError(RuntimeException error) {
                senders.fail(error);
            }
        });
    }

    /** As a browser's EventSource does, but each time at any member. */
    private void followOverHttp(Tally tally) {
        ObjectMapper json = new ObjectMapper();
        String lastId = "";
        for (; ; LockSupport.parkNanos(RECONNECT_NANOS)) {
            try (BufferedReader lines = openEvents(lastId)) {
                Map<String, String> event = new HashMap<>();
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    if (!line.isEmpty()) {
                        String[] field = line.split(": ?", 2);
                        event.put(field[0], field[field.length - 1]);
                        continue;
                    }
                    assertThat(event.get("event")).as("%s", event).isNotIn("gap", "end");
                    if (event.containsKey("data") && !event.containsKey("event")) {
                        tally.add(json.readTree(event.get("data")));
                    }
                    lastId = event.getOrDefault("id", lastId);
                    event.clear();
                }
            } catch (IOException broken) {
                continue;
            }
        }
    }

    private BufferedReader openEvents(String lastId) throws IOException {
        String member = members.url(ThreadLocalRandom.current().nextInt(size));
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(member + "api/v1/queries/windows/rows?from_start=true")
                        .toURL()
                        .openConnection(Proxy.NO_PROXY);
        connection.setRequestProperty("Authorization", "Bearer " + Members.TOKEN);
        if (!lastId.isEmpty()) {
            connection.setRequestProperty("Last-Event-ID", lastId);
        }
        connection.setReadTimeout(SILENCE_MILLIS);
        return new BufferedReader(new InputStreamReader(connection.getInputStream(), StandardCharsets.UTF_8));
    }

    /** The batches that one reader has seen. Each must be whole, and come once. */
    private final class Tally {
        private final String name;
        private final int firstSender;
        private final int lastSender;
        private final BitSet seen = new BitSet();
        private int newestTick;

        Tally(String name, int firstSender, int lastSender) {
            this.name = name;
            this.firstSender = firstSender;
            this.lastSender = lastSender;
        }

        void add(Row row) {
            add(
                    new DrillBatch((int) row.integer("sender"), (int) row.integer("tick")),
                    row.integer("n"),
                    row.integer("flags"));
        }

        void add(JsonNode row) {
            if (!row.get("note").asText().contains("provisional")) {
                add(
                        new DrillBatch(
                                row.get("sender").asInt(), row.get("tick").asInt()),
                        row.get("n").asLong(),
                        row.get("flags").asLong());
            }
        }

        private synchronized void add(DrillBatch batch, long count, long flags) {
            assertThat(List.of(count, flags))
                    .as("the count and the sum of %s in %s", batch, name)
                    .containsExactly((long) DrillBatch.RECORDS, DrillBatch.SUM_OF_FLAGS);
            assertThat(batch.sender()).as(name).isBetween(firstSender, lastSender);
            assertThat(has(batch)).as("%s came again in %s", batch, name).isFalse();
            seen.set(index(batch));
            newestTick = Math.max(newestTick, batch.tick());
        }

        synchronized boolean has(DrillBatch batch) {
            return seen.get(index(batch));
        }

        /** Windows come in order, so a row of a later one shows that all rows before the tick have come. */
        synchronized boolean isPast(int tick) {
            return newestTick >= tick + WINDOW_TICKS;
        }

        void assertComplete(int from, int to) {
            List<String> wrong = IntStream.range(from, to)
                    .boxed()
                    .flatMap(tick -> IntStream.rangeClosed(firstSender, lastSender)
                            .mapToObj(sender -> new DrillBatch(sender, tick)))
                    .filter(batch -> senders.outcome(batch) == (has(batch) ? Outcome.REFUSED : Outcome.ACKNOWLEDGED))
                    .map(batch -> batch + (has(batch) ? " was refused, and is there" : " is lost"))
                    .toList();
            assertThat(wrong.stream().limit(10))
                    .as("%d batches are wrong in %s", wrong.size(), name)
                    .isEmpty();
        }

        private static int index(DrillBatch batch) {
            return batch.tick() * (CARELESS + 1) + batch.sender();
        }
    }
}
