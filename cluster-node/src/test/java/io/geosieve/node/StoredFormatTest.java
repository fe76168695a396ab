package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.cli.Cli;
import io.geosieve.client.GeoSieve;
import io.geosieve.client.Row;
import io.geosieve.node.catalog.DataDir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * What a release has stored must open, whole, in every later one. The archive {@code data-dir-format-1.zip} is what
 * {@link #main} wrote in the first release. Never write it again: a new format gets a new archive.
 */
@Timeout(180)
class StoredFormatTest {
    private static final String DEFINITIONS = """
            CREATE LAYER zones FROM ?;
            CREATE TABLE limits FROM ?;
            CREATE STREAM v WITH (format = 'csv', columns = 'vid BIGINT, time, lon, lat, speed DOUBLE, line', entity = 'vid',
                                  index = 'line', lateness = '1s', idle = '1h', retention = '36000d');
            CREATE QUERY speeding AS SELECT z.name, COUNT(*) AS n, MAX(speed) AS top, COUNT(DISTINCT vid) AS vehicles
              FROM v [WINDOW INTERVAL '1' MINUTE] JOIN zones z ON ST_Covers(z, v) JOIN limits l ON l.zone = z.name
              WHERE speed > l.most GROUP BY z.name;
            CREATE QUERY sampled AS SELECT COUNT(*) AS n FROM v [WINDOW INTERVAL '1' MINUTE] FRACTION 100%;
            CREATE QUERY one AS SELECT COUNT(*) AS n FROM v [WINDOW INTERVAL '1' MINUTE] WHERE vid = 1;
            CREATE QUERY latest AS SELECT speed FROM v WHERE vid = 2 AND time = NOW EMIT EVERY INTERVAL '1' MINUTE;
            CREATE QUERY visits AS SELECT entity, event, region FROM EVENTS(v, zones) WHERE entity = 1""";

    @TempDir
    Path folder;

    /** Writes an archive of today's format to the given path. */
    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("geosieve-format");
        Path data = write(folder);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(Path.of(arguments[0])));
                Stream<Path> all = Files.walk(data)) {
            for (Path path : all.skip(1).sorted().toList()) {
                zip.putNextEntry(new ZipEntry(data.relativize(path) + (Files.isDirectory(path) ? "/" : "")));
                zip.write(Files.isDirectory(path) ? new byte[0] : Files.readAllBytes(path));
            }
        }
        DataDir.delete(folder);
    }

    static void unpack(String archive, Path folder) throws Exception {
        try (ZipInputStream zip = new ZipInputStream(StoredFormatTest.class.getResourceAsStream(archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.isDirectory()) {
                    Files.createDirectories(folder.resolve(entry.getName()));
                } else {
                    Files.copy(zip, folder.resolve(entry.getName()));
                }
            }
        }
    }

    @Test
    void dataDirOfFormatOneOpensWholeAndItsQueriesGoOn() throws Exception {
        unpack("/data-dir-format-1.zip", folder);
        try (Members members = new Members(folder, 1).start();
                GeoSieve geo = members.client().connect()) {
            assertThat(geo.layer("zones").regionsAt(3, 1)).containsExactly("b");
            assertThat(cells(geo, "SELECT COUNT(*), SUM(speed) FROM v")).containsExactly(120L, 3540.0);
            assertThat(cells(geo, "SELECT COUNT(*) FROM v WHERE line = 'L2'")).containsExactly(60L);
            assertThat(cells(
                            geo,
                            "SELECT speed, line FROM v WHERE vid = 1 AND time = TIMESTAMP '2026-03-02 08:00:07' AS OF"))
                    .containsExactly(7.0, "L1");

            Map<String, Inbox> inboxes = new HashMap<>();
            Stream.of("speeding", "sampled", "one", "latest", "visits")
                    .forEach(query -> geo.subscribe(query, inboxes.computeIfAbsent(query, name -> new Inbox())));
            send(geo, 60, 130, 3);
            Row speeding = inboxes.get("speeding").of(0);
            assertThat(List.of(
                            speeding.string("name"),
                            speeding.integer("n"),
                            speeding.number("top"),
                            speeding.integer("vehicles")))
                    .isEqualTo(List.of("a", 98L, 59.0, 2L));
            assertThat(inboxes.get("sampled").of(0).integer("n")).isEqualTo(120);
            assertThat(inboxes.get("one").of(0).integer("n")).isEqualTo(60);
            assertThat(inboxes.get("latest").of(0).number("speed")).isEqualTo(59);
            Members.await("the events", () -> inboxes.get("visits").rows.size() >= 2);
            assertThat(inboxes.get("visits").rows)
                    .map(row -> row.string("event") + " " + row.string("region"))
                    .containsExactly("exit a", "enter b");
        }
    }

    /** Leaves half a minute in Parquet, half a minute in the push buffer, and the minute's window open. */
    private static Path write(Path folder) throws Exception {
        Path data = folder.resolve("data");
        try (Members members = new Members(data, 1).start()) {
            try (GeoSieve geo = members.client().connect()) {
                geo.execute(
                        DEFINITIONS,
                        Files.writeString(folder.resolve("zones.geojson"), Cli.squares("a", "b"))
                                .toString(),
                        Files.writeString(folder.resolve("limits.csv"), "zone,most\na,10\nb,50\n")
                                .toString());
                send(geo, 0, 30, 1);
                Members.await(
                        "a file",
                        () -> geo.query("SHOW HISTORY").toList().get(0).integer("files") > 0);
                send(geo, 30, 60, 1);
                Members.await(
                        "all queries to have read all",
                        () -> geo.query("SHOW QUERIES").toList().stream()
                                .allMatch(query -> Long.valueOf(120).equals(query.get("offered"))));
            }
            members.node(0).leave();
        }
        return data;
    }

    /** Two vehicles report each second, with the second as their speed. */
    private static void send(GeoSieve geo, int from, int to, double lon) {
        geo.stream("v")
                .send(IntStream.range(2 * from, 2 * to)
                        .mapToObj(n -> Map.of(
                                "vid",
                                1 + n % 2,
                                "time",
                                Inbox.START.plusSeconds(n / 2),
                                "lon",
                                lon,
                                "lat",
                                1,
                                "speed",
                                n / 2,
                                "line",
                                "L" + (1 + n % 2)))
                        .toList());
    }

    private static Collection<Object> cells(GeoSieve geo, String sql) {
        return geo.query(sql).toList().get(0).toMap().values();
    }
}
