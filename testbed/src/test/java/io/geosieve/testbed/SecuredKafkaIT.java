package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.geosieve.client.GeoSieve;
import io.geosieve.client.GeoSieveException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecuredKafkaIT {
    private static final String PASSWORD = "Sesame4711";
    private static final String WRONG = "Barley0815";
    private static final String STORE_PASSWORD = "Walnut1234";
    private static final String PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    @TempDir
    Path folder;

    private String connection(String name, int port, String login) {
        return """
                  %s:
                    brokers: 127.0.0.1:%d
                    properties:
                      security.protocol: SASL_SSL
                      sasl.mechanism: PLAIN
                      sasl.jaas.config: '%s'
                      ssl.truststore.location: %s
                      ssl.truststore.password: %s
                """.formatted(name, port, PLAIN + login, folder.resolve("keys.p12"), STORE_PASSWORD);
    }

    private Broker securedBroker(int port) {
        String keys = folder.resolve("keys.p12").toString();
        List<String> generate = List.of(
                Child.jdk("keytool"),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=broker",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                keys,
                "-storepass",
                STORE_PASSWORD);
        try (Child keytool = new Child(generate, Map.of(), folder.resolve("keytool.log"))) {
            assertThat(keytool.status()).as(keytool.tail()).isZero();
        }
        return new ChildBroker(
                folder.resolve("broker"),
                Map.of(
                        "listeners",
                        "SASL_SSL://127.0.0.1:" + port,
                        "sasl.enabled.mechanisms",
                        "PLAIN",
                        "listener.name.sasl_ssl.plain.sasl.jaas.config",
                        PLAIN + "user_geo=\"" + PASSWORD + "\";",
                        "ssl.keystore.location",
                        keys,
                        "ssl.keystore.password",
                        STORE_PASSWORD),
                false);
    }

    private static void assertWrongPortsAreNamed(GeoSieve geo, int tlsPort, Members members) {
        Map.of(tlsPort, "expects TLS", URI.create(members.url(0)).getPort(), "is an HTTP server")
                .forEach((port, cause) -> {
                    String url = "'kafka://127.0.0.1:" + port + "/fleet'";
                    assertThatThrownBy(() -> geo.execute("CREATE STREAM at" + port + " FROM " + url
                                    + " WITH (format = 'csv', " + Fleet.OPTIONS + "); CREATE QUERY q AS "
                                    + Fleet.select("at" + port, "zones")))
                            .hasMessageContaining("127.0.0.1:" + port + " " + cause);
                    assertThatThrownBy(() -> geo.execute(
                                    "CREATE QUERY q INTO " + url + " AS " + Fleet.select("good_fleet", "zones")))
                            .hasMessageContaining("127.0.0.1:" + port + " " + cause);
                });
    }

    /** Such as the REST address of a hosted cluster. It has the broker's certificate, so the connection trusts it. */
    private HttpsServer httpsServer(int port) throws IOException, GeneralSecurityException {
        char[] password = STORE_PASSWORD.toCharArray();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(folder.resolve("keys.p12").toFile(), password), password);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.start();
        return server;
    }

    @Test
    void namedConnectionReadsAndWritesWithSaslAndTlsAndItsSecretsShowNowhere() throws Exception {
        int web = Ports.free();
        int port = Ports.free();
        Path config = Files.writeString(
                folder.resolve("member.yaml"),
                "kafka:\n" + connection("good", port, "username=\"geo\" password=\"" + PASSWORD + "\";")
                        + connection("wrong", port, "username=\"geo\" password=\"" + WRONG + "\";")
                        + connection("web", web, "username=\"geo\" password=\"" + PASSWORD + "\";")
                        + connection("mistyped", port, "username=\"geo\" " + WRONG + ";"));
        try (Broker broker = securedBroker(port);
                Members members = Members.of(folder, 1, "--config", config.toString(), "--verbose");
                GeoSieve geo = members.startAll().connect();
                KafkaProducer<String, String> producer = broker.newProducer(Map.of())) {
            broker.ensureTopic("fleet", 2);
            broker.ensureTopic("out", 1);
            Fleet fleet = new Fleet();
            Traffic.produce(
                    producer,
                    "fleet",
                    2,
                    fleet.next(2000).stream().map(Fleet.Fix::csv).toList());
            geo.execute("CREATE LAYER zones FROM '" + Fleet.zones(folder.resolve("zones.geojson"), 0) + "'");
            StringBuilder shown = new StringBuilder();
            for (String name : List.of("good", "wrong", "mistyped", "unknown")) {
                try {
                    geo.execute("CREATE STREAM " + name + "_fleet FROM 'kafka://" + name
                            + "/fleet' WITH (format = 'csv', idle = '1s', " + Fleet.OPTIONS + ")");
                    geo.execute("CREATE QUERY of_" + name + " INTO 'kafka://" + name + "/out' AS "
                            + Fleet.select(name + "_fleet", "zones"));
                } catch (GeoSieveException e) {
                    shown.append(e.getMessage()).append('\n');
                }
            }
            Topic.awaitExactly(broker, "out", fleet.expected(), members);
            assertThat(shown)
                    .contains(
                            "kafka://wrong/out: Authentication failed",
                            "kafka://mistyped/out: ",
                            "no Kafka connection \"unknown\"");
            assertWrongPortsAreNamed(geo, port, members);
            HttpsServer https = httpsServer(web);
            try {
                assertThatThrownBy(() -> geo.execute(
                                "CREATE QUERY q INTO 'kafka://web/out' AS " + Fleet.select("good_fleet", "zones")))
                        .hasMessageContaining("127.0.0.1:" + web + " is an HTTP server");
            } finally {
                https.stop(0);
            }
            Stream.of("SHOW STREAMS", "SHOW QUERIES", "DESCRIBE good_fleet")
                    .forEach(sql -> shown.append(geo.query(sql).toList()));
            shown.append(members.command("status").output())
                    .append(members.get(0, "/metrics"))
                    .append(members.process(0).output());
            try (Stream<Path> stored = Files.walk(folder.resolve("data"))) {
                for (Path file : stored.filter(Files::isRegularFile)
                        .filter(each -> !each.getFileName().toString().startsWith("."))
                        .toList()) {
                    shown.append(Files.readString(file, StandardCharsets.ISO_8859_1));
                }
            }
            assertThat(shown).doesNotContain(PASSWORD, WRONG, STORE_PASSWORD);
        }
    }
}
