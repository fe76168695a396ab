package io.geosieve.node.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.core.JobStatus;
import io.geosieve.client.GeoSieve;
import io.geosieve.client.InvalidRequestException;
import io.geosieve.client.Row;
import io.geosieve.connection.Token;
import io.geosieve.connector.push.PushLog;
import io.geosieve.model.GridNames;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.Service;
import io.geosieve.node.Inbox;
import io.geosieve.node.Members;
import io.geosieve.node.config.WebConfig;
import io.geosieve.runtime.jet.StreamJobs;
import io.prometheus.client.CollectorRegistry;
import java.lang.reflect.Proxy;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class PushTest {
    private static final String RECORD = "1,2026-03-02T08:00:10Z,1,1,30\n";
    private static final String COLUMNS = "format = 'csv', columns = 'vid, time, lon, lat, speed DOUBLE'";
    private static final Reply IN_DOUBT = new Reply.Failure(Reply.Failure.Kind.IN_DOUBT, "the sync failed");
    private static final Reply FULL = new Reply.Failure(Reply.Failure.Kind.FAILED, "the disk is full");

    @TempDir
    static Path folder;

    private static Members members;
    private static GeoSieve geo;
    private static Http http;

    @BeforeAll
    static void start() throws Exception {
        members = new Members(folder, 1).start();
        geo = members.client().connect();
        http = new Http(members.node(0).httpPort());
    }

    @AfterAll
    static void stop() {
        geo.close();
        members.close();
    }

    @Test
    void bodyWithAKeyCountsOnceAndTheKeyTakesNoOtherBody() throws Exception {
        create("keyed");
        assertThat(post("keyed", "k", RECORD.repeat(2)).body()).isEqualTo("{\"accepted\":2}\n");
        assertThat(post("keyed", "k", RECORD.repeat(2)).body()).isEqualTo("{\"accepted\":2}\n");
        assertThat(post("keyed", "k", RECORD).error()).startsWith("400 this Idempotency-Key was used");
        assertThat(post("keyed", "k".repeat(256), RECORD).error()).contains("1 to 255 characters");
        http.post("/api/v1/streams/keyed", RECORD);
        http.post("/api/v1/streams/keyed", RECORD);
        assertThat(count("keyed")).isEqualTo(4);
    }

    @Test
    void largeBodyWhoseLastRecordIsRefusedStoresNothing() throws Exception {
        create("whole");
        Http.Answer refused = http.post("/api/v1/streams/whole", RECORD.repeat(26_915) + "x".repeat(200_000) + RECORD);
        assertThat(refused.error()).startsWith("400 a record has");
        assertThat(refused.json().path("accepted").asInt(-1)).isZero();
        assertThat(count("whole")).isZero();
    }

    @Test
    void unknownOutcomeIsNoRefusalAndGivesTheKeyWithWhichToRepeat() throws Exception {
        create("doubt");
        Deque<Reply> faults = new ArrayDeque<>(List.of(IN_DOUBT, FULL));
        Service faulty = request -> {
            Reply reply = service().answer(request);
            return request instanceof Request.Push ? faults.remove() : reply;
        };
        Backend backend = (Backend) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Backend.class},
                (self, method, args) -> Optional.of(faulty));
        WebConfig config = WebConfig.read(Map.of("http-port", "0"), Token.of(Members.TOKEN, "the test"));
        try (WebServer server = new WebServer(config, new CollectorRegistry(), Optional::empty, () -> backend)) {
            Http.Answer answer = new Http(server.port()).post("/api/v1/streams/doubt", RECORD);
            assertThat(answer.error()).startsWith("504 it is unknown whether the records were stored");
            assertThat(answer.json().has("accepted")).isFalse();
            String key = answer.json().path("idempotency_key").asText();
            assertThat(post("doubt", key, RECORD).status()).isEqualTo(200);
        }
        assertThat(count("doubt")).isEqualTo(1);
    }

    @Test
    void postThatBeganBeforeItsStreamWasDroppedDoesNotLandInTheNextOfThatName() throws Exception {
        create("remade");
        try (Socket socket = http.open(
                "POST /api/v1/streams/remade",
                "Host: 127.0.0.1",
                "Authorization: Bearer " + Members.TOKEN,
                "Expect: 100-continue",
                "Content-Length: " + RECORD.length())) {
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 100");
            remake("remade");
            socket.getOutputStream().write(RECORD.getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains("HTTP/1.1 404", "was dropped or replaced during the push");
        }
        assertThat(count("remade")).isZero();
    }

    @Test
    void sendStopsWhenItsStreamIsRemadeAndTheNextSendGoesToTheNewOne() {
        create("sdk");
        Iterable<Map<String, Object>> interrupted = () -> IntStream.range(0, 30_000)
                .mapToObj(i -> {
                    if (i == 29_000) {
                        remake("sdk");
                    }
                    return Inbox.records(0, 1).get(0);
                })
                .iterator();
        assertThatThrownBy(() -> geo.stream("sdk").send(interrupted)).isInstanceOf(InvalidRequestException.class);
        geo.stream("sdk").send(Inbox.records(0, 2));
        assertThat(count("sdk")).isEqualTo(2);
        remake("sdk");
        geo.stream("sdk").send(Inbox.records(0, 3));
        assertThat(count("sdk")).isEqualTo(3);
    }

    @Test
    void replacementThatTakesOverTheLogMayChangeItsColumnsButNotItsPartitions() {
        geo.execute("CREATE STREAM grown WITH (columns = 'vid, time', entity = 'vid')");
        geo.stream("grown").send(List.of(Map.of("vid", 1, "time", Inbox.START)));
        String replace = "CREATE OR REPLACE STREAM grown WITH (" + COLUMNS + ", entity = 'vid', retention = '1d'";
        assertThatThrownBy(() -> geo.execute(replace + ", partitions = 2)")).hasMessageContaining("must keep its");
        geo.execute(replace + ")");
        geo.stream("grown").send(Inbox.records(0, 2));
        assertThat(count("grown")).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            WITH (partitions = 2) | needs the option entity
            WITH (entity = 'vid', partitions = 65) | from 1 to 64
            WITH (log_size = '0MB') | is not a size
            WITH (log_retention = '0s') | at least 1s
            FROM 'kafka://127.0.0.1:1/t' WITH (log_size = '1GB') | is for push streams
            """)
    void wrongOptionsAreRefusedByName(String rest, String error) {
        assertThatThrownBy(() -> geo.execute("CREATE STREAM wrong " + rest)).hasMessageContaining(error);
    }

    @Test
    void fullDiskRefusesAndStoresNothingAndDropDeletesTheLog() throws Exception {
        create("disk");
        geo.stream("disk").send(Inbox.records(0, 1));
        Path log = logOf("disk");
        Path segment = log.resolve("0000000001.log");
        Path whole = Files.createLink(folder.resolve("whole"), segment);
        Path full = Files.createSymbolicLink(folder.resolve("full"), Path.of("/dev/full"));
        Files.move(full, segment, StandardCopyOption.ATOMIC_MOVE);

        Http.Answer refused = post("disk", "k", RECORD);
        assertThat(refused.error()).contains("503", "No space left on device", "Nothing was stored");
        assertThatThrownBy(() -> geo.stream("disk").send(Inbox.records(0, 5)))
                .hasMessageContainingAll("No space left on device", "None of the others was stored");
        Files.move(whole, segment, StandardCopyOption.ATOMIC_MOVE);
        assertThat(post("disk", "k", RECORD).status()).isEqualTo(200);
        assertThat(count("disk")).isEqualTo(2);
        geo.execute(drop("disk"));
        assertThat(log).doesNotExist();
    }

    @Test
    void stalledQueryHoldsUpNobodyAndThenSaysWhatItMissed() throws Exception {
        geo.execute("CREATE STREAM lossy WITH (" + COLUMNS + ", lateness = '1s', idle = '1h', log_size = '1KB');"
                + "CREATE QUERY slow AS SELECT COUNT(*) AS n FROM lossy [WINDOW 1m]");
        Inbox inbox = new Inbox();
        geo.subscribe("slow", inbox);
        HazelcastInstance grid = members.node(0).member();
        String plan = shown("slow").string("plan");
        Job job = StreamJobs.find(grid, plan).orElseThrow();
        grid.getMap(GridNames.HOLDS).set(plan, true);
        Members.await("the job", () -> job.getStatus() == JobStatus.RUNNING);
        job.suspend();
        Members.await("the stall", () -> job.getStatus() == JobStatus.SUSPENDED);

        geo.stream("lossy").send(Inbox.records(0, 9000));
        geo.stream("lossy").send(Inbox.records(0, 7));
        Members.await("the retention", () -> Files.notExists(logOf("lossy").resolve("0000000001.log")));
        grid.getMap(GridNames.HOLDS).delete(plan);
        Members.await("the warning", () -> shown("slow").toString().contains("missed 9,000 records"));
        geo.stream("lossy").send(Inbox.closing(0));
        assertThat(inbox.of(0).integer("n")).isEqualTo(7);
        assertThat(inbox.of(0).string("note")).isEqualTo("skipped_unread");
        geo.stream("lossy").send(Inbox.closing(1));
        assertThat(inbox.of(1).string("note")).isEqualTo("exact");
    }

    @Test
    void partitionsThatGetNoRecordsHoldNoWindowBack() throws Exception {
        geo.execute("CREATE STREAM wide WITH (" + COLUMNS
                + ", entity = 'vid', partitions = 5, lateness = '1s', idle = '1h', retention = '1d');"
                + "CREATE QUERY across AS SELECT COUNT(*) AS n FROM wide [WINDOW 1m]");
        Inbox inbox = new Inbox();
        geo.subscribe("across", inbox);
        geo.stream("wide").send(Inbox.records(0, 3));
        geo.stream("wide").send(Inbox.closing(0));
        assertThat(inbox.of(0).integer("n")).isEqualTo(3);
        geo.stream("wide")
                .send(IntStream.range(0, 100)
                        .mapToObj(vid -> Map.of("vid", vid, "time", Inbox.START.plusSeconds(80), "lon", 1, "lat", 1))
                        .toList());
        assertThat(count("wide")).isEqualTo(103 + Inbox.CLOSING);
        geo.stream("wide").send(Inbox.closing(1));
        assertThat(inbox.of(1).integer("n")).isEqualTo(100 + Inbox.CLOSING);
    }

    private static void create(String stream) {
        geo.execute("CREATE STREAM " + stream + " WITH (" + COLUMNS + ", retention = '1d')");
    }

    private static String drop(String stream) {
        return "DROP STREAM " + stream + " WITH HISTORY";
    }

    private static void remake(String stream) {
        geo.execute(drop(stream));
        create(stream);
    }

    private static long count(String stream) {
        return geo.query("SELECT COUNT(*) AS n FROM " + stream).toList().get(0).integer("n");
    }

    private static Row shown(String query) {
        return geo.query("SHOW QUERIES").toList().stream()
                .filter(row -> query.equals(row.string("name")))
                .findAny()
                .orElseThrow();
    }

    private static Http.Answer post(String stream, String key, String body) throws Exception {
        return http.send(http.to("/api/v1/streams/" + stream)
                .header("Idempotency-Key", key)
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private static Service service() {
        return (Service) members.node(0).member().getUserContext().get(Service.KEY);
    }

    private static Path logOf(String stream) {
        Reply.Defined defined = (Reply.Defined) service().answer(new Request.Define(stream));
        return new PushLog(folder.resolve("pushed"), defined.streamId()).folder();
    }
}
