package io.geosieve.node.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeConfigTest {
    private static final Map<String, String> NO_AUTH = Map.of("no-auth", "true");

    @TempDir
    Path folder;

    @Test
    void defaultsStayOnLoopback() {
        assertThat(NodeConfig.read(null, Map.of("HOME", "x"), NO_AUTH))
                .isEqualTo(new NodeConfig(
                        "geosieve",
                        "127.0.0.1",
                        5701,
                        List.of(),
                        1,
                        Path.of("geosieve-data"),
                        WebConfig.loopback(8470),
                        Map.of()));
    }

    @Test
    void flagWinsOverVariableAndVariableOverFile() throws IOException {
        Path file = yaml("""
                port: 1
                http-port: 2
                data-dir: kept
                members: [127.0.0.1, "127.0.0.2:7"]
                kafka:
                  prod:
                    brokers: [127.0.0.1:1, 127.0.0.1:2]
                    properties:
                      ssl.key.password: 007
                """);
        NodeConfig config = NodeConfig.read(
                file,
                Map.of("GEOSIEVE_NO_AUTH", "true", "GEOSIEVE_PORT", "3", "GEOSIEVE_HTTP_PORT", "4"),
                Map.of("port", "5"));
        assertThat(config)
                .isEqualTo(new NodeConfig(
                        "geosieve",
                        "127.0.0.1",
                        5,
                        List.of("127.0.0.1:5701", "127.0.0.2:7"),
                        2,
                        Path.of("kept"),
                        WebConfig.loopback(4),
                        Map.of(
                                "prod",
                                Map.of("bootstrap.servers", "127.0.0.1:1,127.0.0.1:2", "ssl.key.password", "007"))));
        assertThat(config.toString()).doesNotContain("007");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "data_dir: x|line 1, column 1: unknown key \"data_dir\"",
                "port: 1~port: 2|line 2, column 1: this key is given twice",
                "port: hunter2|port must be a number",
                "data-dir:|has no value",
                "members: a b|HOST:PORT",
                "bind: 0.0.0.0|one address",
                "- hunter2|key: value",
                "kafka:~  a:~    properties:~      password: \"hunter2|not valid YAML",
                "kafka:~  a:~    properties:~      password: *hunter2|line 4",
                "kafka:~  a:~    password=hunter2: x|unknown key",
                "kafka:~  a:~    properties:~      password: [hunter2]|single value",
                "kafka:~  a:~    properties:~      password: hunter2|needs \"brokers\""
            })
    void mistakeInTheFileIsPlacedButNeverQuoted(String text, String complaint) throws IOException {
        Path file = yaml(text.replace('~', '\n'));
        assertThatThrownBy(() -> NodeConfig.read(file, Map.of("HOME", folder.toString()), Map.of()))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(complaint)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void variablesThatKubernetesSetsForAServiceAreNoSettings() {
        Map<String, String> links = Map.of(
                "GEOSIEVE_SERVICE_HOST",
                "10.0.0.1",
                "GEOSIEVE_SERVICE_PORT_HTTP",
                "8470",
                "GEOSIEVE_PORT",
                "tcp://10.0.0.1:1",
                "GEOSIEVE_HTTP_PORT",
                "tcp://10.0.0.2:1",
                "GEOSIEVE_HTTP_PORT_1_TCP_ADDR",
                "10.0.0.2");

        assertThat(NodeConfig.read(null, links, NO_AUTH)).isEqualTo(NodeConfig.read(null, Map.of(), NO_AUTH));
    }

    @Test
    void unknownVariableIsAnError() {
        assertThatThrownBy(() -> NodeConfig.read(null, Map.of("GEOSIEVE_DATADIR", "x"), Map.of()))
                .hasMessageContainingAll("GEOSIEVE_DATADIR", "GEOSIEVE_DATA_DIR");
    }

    @Test
    void secretsAreHiddenWholeAndInTheWordsThatKafkaQuotes() {
        Secrets secrets = new Secrets(Map.of(
                "a",
                Map.of(
                        "ssl.key.password",
                        "p@ss word",
                        "security.protocol",
                        "SSL",
                        "sasl.jaas.config",
                        "a.PlainLoginModule required password=open#sesame;")));
        assertThat(secrets.hide("SSL: p@ss word, no value for key 'sesame', which is required"))
                .isEqualTo("SSL: [hidden], no value for key '[hidden]', which is required");
    }

    private Path yaml(String text) throws IOException {
        return Files.writeString(folder.resolve("node.yaml"), text);
    }
}
