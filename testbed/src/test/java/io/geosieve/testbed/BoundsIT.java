package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.client.Gap;
import io.geosieve.client.GeoSieve;
import io.geosieve.client.PushStream;
import io.geosieve.client.Row;
import io.geosieve.client.RowListener;
import io.geosieve.client.Rows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One member with a small heap, and clients and files that misbehave. */
class BoundsIT {
    @TempDir
    Path folder;

    private Members member() {
        return new Members(folder, List.of("127.0.0.1"), Members.FRUGAL.replace("400m", "256m"));
    }

    @Test
    void clientsThatStopReadingCostNoMemoryAndMissNothing() throws InterruptedException {
        try (Members members = member();
                GeoSieve geo = members.startAll().connect()) {
            // More rows for each of the two than the heap could hold.
            String select = "SELECT vid, '" + "x".repeat(10_000) + "' AS padding FROM pushed EMIT REALTIME";
            geo.execute("CREATE STREAM pushed WITH (format = 'csv', " + Fleet.OPTIONS + "); CREATE QUERY wide AS "
                    + select);
            CountDownLatch awake = new CountDownLatch(1);
            List<Gap> gaps = new CopyOnWriteArrayList<>();
            AtomicInteger rows = new AtomicInteger();
            geo.subscribeFromStart("wide", new RowListener() {
                @Override
                public void onRow(Row row) {
                    Assertions.assertDoesNotThrow(() -> awake.await());
                    rows.incrementAndGet();
                }

                @Override
                public void onGap(Gap gap) {
                    gaps.add(gap);
                }
            });
            try (Rows unread = geo.query(select)) {
                Fleet fleet = new Fleet();
                PushStream stream = geo.stream("pushed");
                // A member holds the rows of a batch whole, and these are 300 times as wide as their records.
                for (int batch = 0; batch < 300; batch++) {
                    stream.send(fleet.next(100).stream().map(Fleet.Fix::map).toList());
                }
                Await.until(() -> members.metric(0, "geosieve_records_offered") == 60_000, members::logs);
                assertThat(unread.columns()).contains("padding");
            }
            awake.countDown();
            Await.until(() -> rows.get() == 30_000, members::logs);
            assertThat(gaps).isEmpty();
            assertThat(members.logs()).doesNotContain("warning", "error");
        }
    }

    @Test
    void damagedResumePointStallsItsQueryWhichHoldsUpNoSenderAndLaterCountsAll() throws Exception {
        try (Members members = member();
                GeoSieve geo = members.startAll().connect()) {
            geo.execute("CREATE LAYER zones FROM '" + Fleet.zones(folder.resolve("zones.geojson"), 0) + "'");
            geo.execute("CREATE STREAM pushed WITH (format = 'csv', idle = '1s', " + Fleet.OPTIONS
                    + "); CREATE QUERY p AS " + Fleet.select("pushed", "zones"));
            Fleet fleet = new Fleet();
            geo.stream("pushed")
                    .send(fleet.next(100).stream().map(Fleet.Fix::map).toList());
            assertThat(members.process(0).terminate()).isZero();
            Path resumePoint;
            try (Stream<Path> files = Files.walk(folder.resolve("data/streams"))) {
                resumePoint = files.filter(file -> file.toString().endsWith(".resume"))
                        .findAny()
                        .orElseThrow();
            }
            byte[] whole = Files.readAllBytes(resumePoint);
            Files.write(resumePoint, Arrays.copyOf(whole, whole.length - 1));
            members.startAll();
            Await.until(() -> members.command("status").output().contains("is damaged"), members::logs);

            PushStream stream = geo.stream("pushed");
            fleet.next(1000).forEach(fix -> stream.send(List.of(fix.map())));
            Files.write(resumePoint, whole);
            Tape.of(geo, "p").awaitExactly(fleet.expected(), members);
        }
    }
}
