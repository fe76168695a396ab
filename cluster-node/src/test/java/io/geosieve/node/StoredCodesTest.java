package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.Row;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The first release wrote {@code codes-format-1.zip}. It read the JSON strings "1" to "4" in {@code vid} as numbers, and
 * kept the tracks of {@code mmsi DOUBLE} under ids such as 2.19021241E8. Each of four ships has reported from the square a
 * once a second for 90 seconds, so that a minute is closed and the next is open.
 */
@Timeout(180)
class StoredCodesTest {
    @TempDir
    Path folder;

    @Test
    void groupsAlertsAndTracksGoOnUnderTheSameIds() throws Exception {
        StoredFormatTest.unpack("/codes-format-1.zip", folder);
        try (Members members = new Members(folder, 1).start();
                GeoSieve geo = members.client().connect()) {
            Map<String, Inbox> inboxes = new HashMap<>();
            Stream.of("totals", "busy", "latest", "visits")
                    .forEach(query -> geo.subscribe(query, inboxes.computeIfAbsent(query, name -> new Inbox())));
            List<Map<String, Object>> records = IntStream.range(4 * 90, 4 * 260)
                    .filter(n -> n < 4 * 180 || n % 4 > 0)
                    .mapToObj(n -> Map.<String, Object>of(
                            "vid",
                            String.valueOf(1 + n % 4),
                            "mmsi",
                            219_021_241 + n % 4,
                            "time",
                            Inbox.START.plusSeconds(n / 4),
                            "lon",
                            2.0001,
                            "lat",
                            1))
                    .toList();
            geo.stream("v").send(records);
            geo.stream("ships").send(records);

            assertThat(first(4, inboxes.get("totals")))
                    .map(row -> row.string("vid") + " " + row.integer("n") + " " + row.integer("ids"))
                    .containsExactly("1 120 1", "2 120 1", "3 120 1", "4 120 1");
            assertThat(first(5, inboxes.get("latest")))
                    .map(row -> row.string("vid"))
                    .containsExactly("1", "2", "3", "4", "1");
            assertThat(first(1, inboxes.get("busy")))
                    .map(row -> row.string("vid") + " " + row.string("state") + " "
                            + row.time("window_start").getMinute())
                    .containsExactly("1 cleared 3");
            assertThat(first(8, inboxes.get("visits")))
                    .filteredOn(row -> row.string("event").equals("exit"))
                    .map(row -> row.string("entity"))
                    .containsExactlyInAnyOrder("219021241", "219021242", "219021243", "219021244");
            assertThat(geo.query(
                                    "SELECT vid, COUNT(*) AS n FROM v WHERE time < TIMESTAMP '2026-03-02 08:02:00' GROUP BY vid")
                            .toList())
                    .map(row -> row.string("vid") + " " + row.integer("n"))
                    .containsExactly("1 120", "2 120", "3 120", "4 120");
        }
    }

    private static List<Row> first(int count, Inbox inbox) throws Exception {
        Members.await(count + " rows", () -> inbox.rows.size() >= count);
        return inbox.rows.stream().limit(count).toList();
    }
}
