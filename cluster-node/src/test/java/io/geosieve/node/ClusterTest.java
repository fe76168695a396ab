package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.cli.Cli;
import io.geosieve.client.GeoSieve;
import io.geosieve.client.GeoSieveException;
import io.geosieve.model.Call;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.RowCodec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Members that come and go. */
@Timeout(180)
class ClusterTest {
    @TempDir
    Path folder;

    @Test
    void catalogPushedRecordsAndSubscriptionsOutlastAStopAndALostDataDir() throws Exception {
        Path data = folder.resolve("data");
        try (Members members = new Members(data, 1).start();
                GeoSieve geo = members.client().connect()) {
            Inbox.define(geo, folder, "q");
            geo.execute(
                    "CREATE TABLE limits FROM ?; CREATE STREAM old FROM ?",
                    Files.writeString(folder.resolve("l.csv"), "name,most\na,50\n")
                            .toString(),
                    Files.writeString(folder.resolve("p.csv"), "lon,lat\n1,1\n3,1\n")
                            .toString());
            Inbox inbox = new Inbox();
            geo.subscribe("q", inbox);
            geo.stream("q_in").send(Inbox.records(0, 40));
            for (String file : List.of("l.csv", "p.csv", "q.geojson")) {
                Files.delete(folder.resolve(file));
            }

            CompletableFuture<?> closed = members.node(0).ended().thenRunAsync(() -> members.kill(0));
            assertThat(members.cli("stop").err()).contains("all state is saved");
            closed.get();
            members.start();

            geo.stream("q_in").send(Inbox.records(0, 2));
            geo.stream("q_in").send(Inbox.records(1, 9));
            geo.stream("q_in").send(Inbox.closing(0));
            assertThat(inbox.of(0).integer("n")).isEqualTo(42);
            assertThat(inbox.gaps).isEmpty();
            assertThat(geo.query(
                                    "SELECT l.most FROM old o JOIN q_zones z ON ST_Covers(z, o) JOIN limits l ON l.name = z.name")
                            .toList())
                    .singleElement()
                    .extracting(row -> row.string("most"))
                    .isEqualTo("50");

            Files.move(data, folder.resolve("away"));
            for (String change : List.of("DROP QUERY q", "CREATE STREAM s WITH (columns = 'time,lon,lat')")) {
                assertThatThrownBy(() -> geo.execute(change))
                        .isExactlyInstanceOf(GeoSieveException.class)
                        .hasMessageContaining("data-dir");
            }
            assertThatThrownBy(() -> geo.stream("q_in").send(Inbox.closing(1))).hasMessageContaining("data-dir");
            assertThat(members.cli("status").status()).isOne();
            assertThat(data).doesNotExist();
            Files.move(folder.resolve("away"), data);
            geo.stream("q_in").send(Inbox.closing(1));
            assertThat(inbox.of(1).integer("n")).isEqualTo(9);
            geo.execute("DROP QUERY q");
        }
    }

    @Test
    void threeMembersKeepAQuorumOneDataDirAndTheirSubscribers() throws Exception {
        Path data = folder.resolve("data");
        try (Members members = new Members(data, 3)) {
            members.launch(0, data);
            assertThat(members.http(0, "/health/live").statusCode()).isEqualTo(200);
            assertThat(members.http(0, "/health/ready"))
                    .matches(response ->
                            response.statusCode() == 503 && response.body().contains("no quorum"));
            assertThat(members.http(0, "/metrics").body()).contains("geosieve_ready 0.0", "geosieve_members 1.0");
            assertThatThrownBy(members.launch(1, folder.resolve("elsewhere")).ended()::get)
                    .hasMessageContaining("one shared folder");
            members.kill(1);
            members.start();
            assertThat(members.http(0, "/health/ready").statusCode()).isEqualTo(200);

            try (GeoSieve geo = members.client().connect()) {
                assertThat(createOnAllAtOnce(members)).containsExactlyInAnyOrder(true, false, false);
                Inbox.define(geo, folder, "q");
                Inbox inbox = new Inbox();
                geo.subscribe("q", inbox);
                Members.await("a healthy cluster", () -> members.cli("status").status() == 0);
                geo.stream("q_in").send(Inbox.records(0, 10_000));
                CompletableFuture<?> sending =
                        CompletableFuture.runAsync(() -> geo.stream("q_in").send(Inbox.records(0, 90_000)));
                members.kill(0);
                sending.get();
                geo.stream("q_in").send(Inbox.closing(0));
                assertThat(inbox.of(0).integer("n")).isEqualTo(100_000);
                assertThat(inbox.gaps).isEmpty();
                assertThat(members.cli("status"))
                        .matches(status -> status.status() == 1 && status.err().contains("only 2 of 3"));
            }
        }
    }

    @Test
    void membersThatAreToldToEndTogetherLoseNoPushedRecord() throws Exception {
        try (Members members = new Members(folder.resolve("data"), 2).start();
                GeoSieve geo = members.client().connect()) {
            Inbox.define(geo, folder, "q");
            geo.stream("q_in").send(Inbox.records(0, 7));

            CompletableFuture<?> other =
                    CompletableFuture.runAsync(members.node(0)::leave, task -> new Thread(task).start());
            members.node(1).leave();
            other.get();
            members.close();
            members.start();

            Inbox inbox = new Inbox();
            geo.subscribe("q", inbox);
            geo.stream("q_in").send(Inbox.closing(0));
            assertThat(inbox.of(0).integer("n")).isEqualTo(7);
        }
    }

    @Test
    void errorsOfAConnectionShowNoSecret() throws Exception {
        Map<String, String> mistyped = Map.of(
                "bootstrap.servers",
                "127.0.0.1:" + Members.freePort(),
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"ann\" password=open sesame;");
        try (Members members =
                new Members(folder, 1).withKafka("prod", mistyped).start()) {
            Cli run = members.cli(
                    "sql",
                    "CREATE STREAM s FROM 'kafka://prod/t' WITH (format = 'json', columns = 'time,lon,lat'); SHOW STREAMS; CREATE QUERY q AS SELECT lon FROM s EMIT REALTIME");
            assertThat(run.status()).isNotZero();
            assertThat(run.out() + run.err()).contains("kafka://prod/t").doesNotContain("sesame");
            assertThat(members.cli("sql", "SHOW QUERIES").rows()).isEmpty();
        }
    }

    private static List<Boolean> createOnAllAtOnce(Members members) throws Exception {
        List<Future<Reply>> replies = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            HazelcastInstance member = members.node(i).member();
            replies.add(Call.send(
                    member,
                    member.getCluster().getLocalMember(),
                    new Request.Execute(
                            UUID.randomUUID().toString(),
                            "CREATE STREAM once WITH (columns = 'time,lon,lat')",
                            RowCodec.encode(List.of(List.of())),
                            0,
                            null,
                            false)));
        }
        List<Boolean> created = new ArrayList<>();
        for (Future<Reply> reply : replies) {
            created.add(reply.get() instanceof Reply.Executed);
        }
        return created;
    }
}
