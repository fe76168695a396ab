package io.geosieve.node.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.connection.Token;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemberTokenTest {
    private static final String TOKEN = "correct-horse-battery";

    @TempDir
    Path home;

    @Test
    void membersThatStartAtOnceMakeOneTokenThatOnlyTheirUserCanRead() throws Exception {
        int members = 8;
        CyclicBarrier together = new CyclicBarrier(members);
        Callable<Token> start = () -> {
            together.await();
            return read("", Map.of(), Map.of()).token().orElseThrow();
        };
        Path file = home.resolve(".geosieve/token");
        ExecutorService threads = Executors.newFixedThreadPool(members);
        try {
            for (Future<Token> token : threads.invokeAll(Collections.nCopies(members, start))) {
                assertThat(token.get().matches(Files.readString(file).strip())).isTrue();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(file).content().matches("[0-9a-f]{64}\n");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(home.resolve(".geosieve").toFile().list()).containsExactly("token");
    }

    @Test
    void homeTokenThatOthersCanReadIsRefused() throws IOException {
        read("", Map.of(), Map.of());
        Files.setPosixFilePermissions(home.resolve(".geosieve/token"), PosixFilePermissions.fromString("rw-r--r--"));
        assertThatThrownBy(() -> read("", Map.of(), Map.of())).hasMessageContaining("chmod 600");
    }

    @Test
    void homeThatCannotBeWrittenNamesTheFlag() throws IOException {
        Files.writeString(home.resolve(".geosieve"), "");
        assertThatThrownBy(() -> read("", Map.of(), Map.of()))
                .hasMessageContainingAll("none can be made", "--token-file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"token", "http-token", "token-file", "http-token-file"})
    void everyKeyGuardsBothPortsAndMakesNoTokenAtHome(String key) throws IOException {
        Path file = Files.writeString(home.resolve("secret"), TOKEN + "\r\n");

        NodeConfig config = read(key + ": " + (key.endsWith("file") ? file : TOKEN), Map.of(), Map.of());

        assertThat(config.web().token().matches(TOKEN)).isTrue();
        // printf geosieve:correct-horse-battery | sha256sum
        assertThat(config.gridName())
                .isEqualTo("geosieve-22e0c89e09f3dc8aee4782b8fac4e45082db2b24979de988df46865d72050e17");
        assertThat(home.resolve(".geosieve")).doesNotExist();
    }

    @Test
    void flagWinsOverVariableAndVariableOverFileWhateverTheirKeys() throws IOException {
        Map<String, String> variable = Map.of("GEOSIEVE_TOKEN", TOKEN);
        assertThat(read("http-token-file: nowhere", variable, Map.of()).token())
                .hasValueSatisfying(token -> assertThat(token.matches(TOKEN)).isTrue());
        assertThat(read("no-auth: true", variable, Map.of()).token()).isPresent();
        assertThat(read("no-auth: false", Map.of(), Map.of()).token()).isPresent();
        assertThat(read("", variable, Map.of("no-auth", "true")).token()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "token: hunter2|16 to 1024",
                "token-file: hunter2|is not there",
                "no-auth: hunter2|true or false",
                "no-auth: true~token: hunter2-hunter2-hunter2|does not go with no-auth",
                "no-auth: true~bind: 192.0.2.1|bind is beyond loopback",
                "no-auth: true~http-bind: 0.0.0.0|http-bind is beyond loopback"
            })
    void wrongSettingIsNamedWithoutItsValue(String yaml, String complaint) {
        assertThatThrownBy(() -> read(yaml.replace('~', '\n'), Map.of(), Map.of()))
                .hasMessageContaining(complaint)
                .hasMessageNotContaining("hunter2");
    }

    private NodeConfig read(String yaml, Map<String, String> variables, Map<String, String> flags) throws IOException {
        Map<String, String> environment = new HashMap<>(variables);
        environment.put("HOME", home.toString());
        return NodeConfig.read(
                Files.writeString(Files.createTempFile(home, "node", ".yaml"), yaml), environment, flags);
    }
}
