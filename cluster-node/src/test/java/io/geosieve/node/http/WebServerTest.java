package io.geosieve.node.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.connection.Connection;
import io.geosieve.connection.Delivery;
import io.geosieve.connection.Result;
import io.geosieve.connection.Start;
import io.geosieve.connection.Token;
import io.geosieve.error.UsageException;
import io.geosieve.model.Feature;
import io.geosieve.model.Heading;
import io.geosieve.node.Members;
import io.geosieve.node.config.WebConfig;
import io.prometheus.client.CollectorRegistry;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server's guards and limits, before a backend whose rows never end. */
@Timeout(120)
class WebServerTest {
    private static final String TOKEN = "correct-horse-battery";
    private static final String LOCAL = "Host: 127.0.0.1:1";
    private static final String STATUS = "GET /api/v1/status";
    private static final int ROW_CHARS = 1 << 16;

    private final AtomicInteger asked = new AtomicInteger();
    private final AtomicInteger following = new AtomicInteger();
    private final List<WebServer> servers = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        servers.forEach(WebServer::close);
    }

    @Test
    void addressBeyondLoopbackNeedsAToken() {
        for (String address : List.of("0.0.0.0", "::", "192.0.2.1")) {
            assertThatThrownBy(() -> WebConfig.read(Map.of("http-bind", address)))
                    .isInstanceOf(UsageException.class)
                    .hasMessageContaining("needs a token");
            assertThat(WebConfig.read(Map.of("http-bind", address), Token.of(TOKEN, "the test"))
                            .toString())
                    .contains("[hidden]")
                    .doesNotContain(TOKEN);
        }
        assertThat(WebConfig.read(Map.of()).address().getHostAddress()).isEqualTo("127.0.0.1");
        assertThat(WebConfig.read(Map.of("http-bind", "127.0.0.2")).token()).isNull();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "http-tls-key | k.pem | needs http-tls-cert",
                "http-hosts | example.org:80 | without ports",
                "base-map | https://example.org/tile.png | {z}",
                "base-map | https://a;script-src/{z}/{x}/{y} | one host"
            })
    void wrongSettingIsNamedWithoutItsValue(String key, String value, String complaint) {
        assertThatThrownBy(() -> WebConfig.read(Map.of(key, value)))
                .hasMessageStartingWith("--" + key)
                .hasMessageContaining(complaint)
                .hasMessageNotContaining(value);
    }

    @Test
    void tokenGuardsAllButHealthAndTheConsolesFiles() throws Exception {
        servers.add(new WebServer(
                WebConfig.read(Map.of("http-port", "0"), Token.of(TOKEN, "the test")),
                new CollectorRegistry(),
                Optional::empty,
                Endless::new));
        Http http = new Http(servers.get(0).port());
        for (String route : List.of(
                STATUS,
                STATUS + "/",
                "GET /metrics",
                "GET /console/settings",
                "GET /api/v1/queries/q/rows",
                "POST /api/v1/sql",
                "GET /health/live/../../metrics",
                STATUS + "?token=" + TOKEN)) {
            assertThat(http.raw(route, LOCAL))
                    .as(route)
                    .startsWith("HTTP/1.1 401")
                    .contains("WWW-Authenticate: Bearer")
                    .doesNotContain(TOKEN);
        }
        for (String wrong : List.of(
                "Bearer " + TOKEN + "x",
                "Bearer " + TOKEN.substring(1),
                "Bearer",
                "Basic " + TOKEN,
                "Bearer " + TOKEN.toUpperCase(Locale.ROOT))) {
            assertThat(http.raw(STATUS, LOCAL, "Authorization: " + wrong))
                    .as(wrong)
                    .startsWith("HTTP/1.1 401");
        }
        assertThat(http.raw(STATUS, "Host: member.test", "Authorization: bearer " + TOKEN))
                .startsWith("HTTP/1.1 200");
        assertThat(http.raw("GET /metrics", LOCAL, "Authorization: Bearer " + TOKEN))
                .startsWith("HTTP/1.1 200");
        for (String open :
                List.of("/health/live", "/health/ready", "/", "/console/console.js", "/console/leaflet.js")) {
            assertThat(http.get(open).status()).as(open).isEqualTo(200);
        }
    }

    @Test
    void pageFromAnotherOriginIsRefused() throws Exception {
        Http http = start(Map.of());
        for (String header : List.of(
                "Origin: http://other.test",
                "Origin: http://127.0.0.1:2",
                "Origin: null",
                "Sec-Fetch-Site: cross-site",
                "Sec-Fetch-Site: same-site")) {
            for (String route : List.of(STATUS, "POST /api/v1/sql", "OPTIONS /api/v1/sql", "GET /metrics")) {
                assertThat(http.raw(route, LOCAL, header))
                        .as(route + header)
                        .startsWith("HTTP/1.1 403")
                        .doesNotContainIgnoringCase("Access-Control");
            }
        }
        assertThat(http.raw(STATUS, LOCAL, "Origin: http://127.0.0.1:1", "Sec-Fetch-Site: same-origin"))
                .startsWith("HTTP/1.1 200");
    }

    @Test
    void foreignNameThatPointsHereIsRefused() throws Exception {
        Http http = start(Map.of("http-hosts", "Proxy.test"));
        for (String name : List.of("other.test", "127.0.0.1.other.test", "localhost.other.test")) {
            assertThat(http.raw(STATUS, "Host: " + name, "Origin: http://" + name))
                    .startsWith("HTTP/1.1 403")
                    .contains("http-hosts");
        }
        for (String name : List.of("localhost:8470", "[::1]:8470", "proxy.test")) {
            assertThat(http.raw(STATUS, "Host: " + name, "Origin: https://" + name))
                    .startsWith("HTTP/1.1 200");
        }
        assertThat(http.raw("GET /health/live", "Host: other.test")).startsWith("HTTP/1.1 200");
    }

    @Test
    void policyAllowsOnlyOwnFilesAndTheBaseMap() throws Exception {
        Http http = start(Map.of("base-map", "https://tiles.test/{z}/{x}/{y}.png?key=1"));
        assertThat(http.raw("GET /", LOCAL))
                .contains(
                        "default-src 'none'; script-src 'self';",
                        "img-src 'self' data: https://tiles.test;",
                        "frame-ancestors 'none'",
                        "nosniff")
                .doesNotContain("unsafe-");
        for (String path : List.of("/console/../cli/Main.class", "/console/page.html", "/nothing")) {
            assertThat(http.raw("GET " + path, LOCAL)).as(path).startsWith("HTTP/1.1 404");
        }
        assertThat(http.get("/api/v1/sql").error()).isEqualTo("405 there is no route for GET here");
    }

    @Test
    void readerThatTakesNothingHoldsFewRowsAndIsCutOff() throws Exception {
        Http http = start(Map.of(), Duration.ofSeconds(1));
        try (Socket reader = http.open("GET /api/v1/queries/flood/rows", LOCAL)) {
            Members.await("the stream's end", () -> asked.get() > 0 && following.get() == 0);
            assertThat((long) asked.get() * ROW_CHARS)
                    .as("what the sockets' buffers hold")
                    .isLessThan(64 << 20);
            assertThat(reader.getInputStream().readNBytes(12)).asString().isEqualTo("HTTP/1.1 200");
        }
    }

    @Test
    void quietStreamOutlastsTheIdleTimeout() throws Exception {
        Http http = start(Map.of(), Duration.ofMillis(1500));
        try (Http.Events events = http.events(http.to("/api/v1/queries/quiet/rows"))) {
            assertThat(events.lines().lines().limit(4).toList()).containsExactly(":", "", ":", "");
        }
    }

    @Test
    void streamsAreLimitedAndEndWithTheirReaders() throws Exception {
        Http http = start(Map.of());
        List<Socket> readers = new ArrayList<>();
        while (readers.size() < RequestLimiter.MOST) {
            readers.add(http.open("GET /api/v1/queries/quiet/rows", LOCAL));
        }
        Members.await("all streams", () -> following.get() == RequestLimiter.MOST);
        assertThat(http.get("/api/v1/queries/quiet/rows").error()).startsWith("503 64 streams");
        assertThat(http.get("/health/live").status()).isEqualTo(200);
        for (Socket reader : readers) {
            reader.close();
        }
        Members.await("no stream", () -> following.get() == 0);
    }

    @Test
    void tlsServesPemFilesAndRefusesTheKeyOfAnotherCertificate() throws Exception {
        KeyStore own = identity("own");
        identity("other");
        String certificate = folder.resolve("own.crt").toString();
        assertThatThrownBy(() -> WebConfig.read(Map.of(
                        "http-tls-cert",
                        certificate,
                        "http-tls-key",
                        folder.resolve("other.key").toString())))
                .hasMessageContaining("key of the first certificate");
        assertThatThrownBy(() -> WebConfig.read(Map.of("http-tls-cert", certificate, "http-tls-key", certificate)))
                .hasMessageContaining("BEGIN PRIVATE KEY");

        Http plain = start(Map.of(
                "http-tls-cert",
                certificate,
                "http-tls-key",
                folder.resolve("own.key").toString()));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(own);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        HttpResponse<String> answer = HttpClient.newBuilder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .sslContext(tls)
                .build()
                .send(
                        HttpRequest.newBuilder(URI.create(servers.get(0).url() + "api/v1/status"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(answer.uri()).hasScheme("https");
        assertThat(answer.body()).contains("\"healthy\":true");
        assertThatThrownBy(() -> plain.get("/health/live")).isInstanceOf(IOException.class);
    }

    private KeyStore identity(String name) throws Exception {
        Path file = folder.resolve(name + ".p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-alias",
                        "a",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        "secret",
                        "-keystore",
                        file.toString())
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), "secret".toCharArray());
        Files.writeString(
                folder.resolve(name + ".crt"),
                pem("CERTIFICATE", store.getCertificate("a").getEncoded()));
        Files.writeString(
                folder.resolve(name + ".key"),
                pem("PRIVATE KEY", store.getKey("a", "secret".toCharArray()).getEncoded()));
        return store;
    }

    private static String pem(String kind, byte[] bytes) {
        return "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(bytes) + "\n-----END " + kind
                + "-----\n";
    }

    private Http start(Map<String, String> settings) {
        return start(settings, Duration.ofSeconds(60));
    }

    private Http start(Map<String, String> settings, Duration idle) {
        Map<String, String> all = new HashMap<>(settings);
        all.put("http-port", "0");
        servers.add(new WebServer(WebConfig.read(all), new CollectorRegistry(), Optional::empty, Endless::new, idle));
        return new Http(servers.get(0).port());
    }

    /** Its query "flood" always has a row, and any other never. */
    private final class Endless implements Backend {
        @Override
        public ClusterFacts status() {
            return new ClusterFacts(true, List.of(), List.of(), null, List.of(), List.of());
        }

        @Override
        public List<String> queries() {
            return List.of();
        }

        @Override
        public QueryFacts query(String name) {
            throw HttpFailure.bad("no facts");
        }

        @Override
        public List<Feature> layer(String name) {
            return List.of();
        }

        @Override
        public Optional<Connection> connection() {
            return Optional.empty();
        }

        @Override
        public Result follow(String query, Start start) {
            Heading heading = new Heading(List.of("text"), List.of("TEXT"), null);
            following.incrementAndGet();
            return new Result() {
                @Override
                public Optional<Heading> heading() {
                    return Optional.of(heading);
                }

                @Override
                public Delivery next() {
                    while (!query.equals("flood") && !Thread.currentThread().isInterrupted()) {
                        LockSupport.park();
                    }
                    asked.incrementAndGet();
                    return new Delivery.Cells(heading, List.of(List.of("x".repeat(ROW_CHARS))));
                }

                @Override
                public void close() {
                    following.decrementAndGet();
                }
            };
        }
    }
}
