package io.geosieve.node.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.client.GeoSieve;
import io.geosieve.node.Inbox;
import io.geosieve.node.Members;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class PushFailoverIT {
    private static final List<Map<String, Object>> BATCH = IntStream.range(0, 50)
            .mapToObj(vid -> Map.<String, Object>of("vid", vid, "time", Inbox.START, "lon", 1, "lat", 1))
            .toList();

    @Test
    void everyAcknowledgedRecordCountsOnceAfterTheWriterAndThenAllMembersDie(@TempDir Path folder) throws Exception {
        try (Members members = new Members(folder, 3).start();
                GeoSieve geo = members.client().connect()) {
            geo.execute("""
                    CREATE STREAM v WITH (format = 'csv', columns = 'vid, time, lon, lat', entity = 'vid', partitions = 4,
                      lateness = '1s', idle = '1h', retention = '1d');
                    CREATE QUERY q AS SELECT COUNT(*) AS n FROM v [WINDOW 1m]""");
            AtomicInteger batches = new AtomicInteger();
            AtomicBoolean enough = new AtomicBoolean();
            CompletableFuture<Void> sender = CompletableFuture.runAsync(() -> {
                while (!enough.get()) {
                    geo.stream("v").send(BATCH);
                    batches.incrementAndGet();
                }
            });
            postWithKey(members, 2);
            awaitMore(batches, sender);
            int oldest = IntStream.range(0, 3)
                    .filter(index -> members.node(index)
                            .member()
                            .getCluster()
                            .getMembers()
                            .iterator()
                            .next()
                            .localMember())
                    .findAny()
                    .orElseThrow();
            members.kill(oldest);
            awaitMore(batches, sender);
            postWithKey(members, (oldest + 1) % 3);
            members.close();
            members.start();
            awaitMore(batches, sender);
            enough.set(true);
            sender.get();
            postWithKey(members, 0);

            long sent = 1 + (long) batches.get() * BATCH.size();
            String count = "SELECT COUNT(*) AS n FROM v";
            Members.await("the history", () -> geo.query(count).toList().get(0).integer("n") >= sent);
            assertThat(geo.query(count).toList().get(0).integer("n")).isEqualTo(sent);
            Inbox inbox = new Inbox();
            geo.subscribe("q", inbox);
            geo.stream("v").send(Inbox.closing(0));
            assertThat(inbox.of(0).integer("n")).isEqualTo(sent);
            assertThat(inbox.of(0).string("note")).isEqualTo("exact");
        }
    }

    private static void awaitMore(AtomicInteger batches, CompletableFuture<Void> sender) throws Exception {
        int before = batches.get();
        Members.await("more batches", () -> batches.get() > before + 20 || sender.isDone());
        sender.getNow(null);
    }

    private static void postWithKey(Members members, int index) throws Exception {
        Http http = new Http(members.node(index).httpPort());
        HttpRequest.Builder request = http.to("/api/v1/streams/v")
                .header("Idempotency-Key", "once")
                .POST(HttpRequest.BodyPublishers.ofString("7," + Inbox.START + ",1,1"));
        Members.await("the post", () -> http.send(request).status() == 200);
    }
}
