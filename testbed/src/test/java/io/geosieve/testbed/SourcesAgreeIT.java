package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.GeoSieveException;
import io.geosieve.client.Row;
import io.geosieve.client.Subscription;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random queries on a real member. {@code -Dfuzz.seed=100} takes others. */
class SourcesAgreeIT {
    private static final int SEED = Integer.getInteger("fuzz.seed", 1);
    private static final int QUERIES = 30;
    private static final int PARTITIONS = 3;
    private static final String COLUMNS = "columns = '" + RandomTables.COLUMNS + "', entity = 'vid'";
    private static final String LIVE = COLUMNS + ", format = 'csv', idle = '1h'";

    /** The records go on for hours after this, and so close every window before it. */
    private static final LocalDateTime END = RandomTables.START.plusHours(4);

    /** A continuous query, and the rows that it has given so far. */
    private record Followed(String stream, String sql, Queue<Row> rows, Subscription subscription) {
        void awaitExactly(List<Row> expected, Members members) {
            // Windows close in order, so no row is missing after one of a later window.
            boolean goesOn = expected.stream()
                    .anyMatch(row -> !isEarly(row) && start(row).isBefore(END.plusHours(3)));
            Await.until(
                    () -> goesOn
                            ? rows.stream().anyMatch(row -> Tape.isFinal(row) && !isEarly(row))
                            : lines(rows).size() >= lines(expected).size(),
                    () -> "seed %d: %s\n%s\n%s"
                            .formatted(
                                    SEED, sql, DuckDbOracle.difference(lines(expected), lines(rows)), members.logs()));
            assertThat(lines(rows)).as("seed %d: %s", SEED, sql).isEqualTo(lines(expected));
        }
    }

    @TempDir
    Path folder;

    @Test
    void fileAndPushedStreamAndKafkaAndHistoryGiveTheSameRows() throws Exception {
        RandomTables tables = new RandomTables(SEED, folder);
        List<String> records = tables.records(300);
        Path file = Files.writeString(
                folder.resolve("records.csv"), RandomTables.HEADER + "\n" + String.join("\n", records) + "\n");
        try (Broker broker = Brokers.start(folder);
                Members members = Members.of(folder, 1).startAll();
                GeoSieve geo = members.connect();
                KafkaProducer<String, String> producer = broker.newProducer(Map.of())) {
            tables.statements().forEach(statement -> geo.execute(Dialect.GEOSIEVE.of(statement)));
            geo.execute("CREATE STREAM filed FROM ? WITH (" + COLUMNS + ")", file.toString());
            geo.execute("CREATE STREAM kept WITH (" + LIVE + ", retention = '36500d')");
            geo.stream("kept").send(records.stream().map(SourcesAgreeIT::fields).toList());
            for (int i = 0, compared = 0; compared < QUERIES; i++) {
                assertThat(i)
                        .as("queries that were needed to find some with rows")
                        .isLessThan(3 * QUERIES);
                List<Row> expected = run(geo, query(i, "filed"));
                if (lines(expected).isEmpty()) {
                    continue;
                }
                compared++;
                String history = query(i, "(SELECT * FROM kept WHERE time < DATE '2025-01-01')");
                assertThat(lines(run(geo, history)))
                        .as("seed %d: %s", SEED, history)
                        .isEqualTo(lines(expected));

                String topic = "records" + i;
                broker.ensureTopic(topic, PARTITIONS);
                geo.execute("CREATE STREAM pushed" + i + " WITH (" + LIVE + ")");
                geo.execute("CREATE STREAM produced" + i + " FROM ? WITH (" + LIVE + ")", broker.url(topic));
                List<Followed> followed = List.of(follow(geo, i, "pushed" + i), follow(geo, i, "produced" + i));
                // In several parts, so that windows stay open from one batch to the next.
                for (int from = 0; from < records.size(); from += 30) {
                    List<String> part = records.subList(from, from + 30);
                    geo.stream("pushed" + i)
                            .send(part.stream().map(SourcesAgreeIT::fields).toList());
                    Traffic.produce(producer, topic, PARTITIONS, part);
                }
                for (Followed query : followed) {
                    query.awaitExactly(expected, members);
                    query.subscription().close();
                    geo.execute(
                            "DROP QUERY of_" + query.stream() + "; DROP STREAM " + query.stream() + " WITH HISTORY");
                }
            }
        }
    }

    /** The queries of {@link RandomQueriesTest} run on one thread. Here they run as jobs, with their rows spread over several. */
    @Test
    void jobsGiveTheRowsOfDuckDb() throws Exception {
        try (Members members = Members.of(folder, 1).startAll();
                GeoSieve geo = members.connect()) {
            DuckDbOracle.check(
                    -SEED,
                    folder,
                    sql -> geo.query(sql).toList().stream()
                            .map(SourcesAgreeIT::cells)
                            .toList());
        }
    }

    private static String query(int number, String stream) {
        return Dialect.GEOSIEVE
                .of(RandomQuery.continuous((long) SEED * 1000 + number))
                .replace(RandomQuery.STREAM, stream);
    }

    private static List<Row> run(GeoSieve geo, String sql) {
        try {
            return geo.query(sql).toList();
        } catch (GeoSieveException e) {
            throw new AssertionError("seed " + SEED + ": " + sql, e);
        }
    }

    private static Followed follow(GeoSieve geo, int number, String stream) {
        Queue<Row> rows = new ConcurrentLinkedQueue<>();
        run(geo, "CREATE QUERY of_" + stream + " AS " + query(number, stream));
        return new Followed(stream, query(number, stream), rows, geo.subscribeFromStart("of_" + stream, rows::add));
    }

    private static LocalDateTime start(Row row) {
        return row.time("window_start").toLocalDateTime();
    }

    private static boolean isEarly(Row row) {
        return start(row).isBefore(END);
    }

    /** The final rows of the windows before {@link #END}. */
    private static List<String> lines(Collection<Row> rows) {
        return DuckDbOracle.lines(
                rows.stream()
                        .filter(row -> !row.columns().contains("note") || Tape.isFinal(row))
                        .filter(SourcesAgreeIT::isEarly)
                        .map(SourcesAgreeIT::cells)
                        .toList(),
                false);
    }

    private static List<Object> cells(Row row) {
        return row.columns().stream()
                .filter(column -> !column.equals("note"))
                .map(row::get)
                .toList();
    }

    private static Map<String, Object> fields(String record) {
        String[] names = RandomTables.HEADER.split(",");
        String[] values = record.split(",", -1);
        Map<String, Object> fields = new HashMap<>();
        IntStream.range(0, names.length).forEach(i -> fields.put(names[i], values[i].isEmpty() ? null : values[i]));
        return fields;
    }
}
