package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.connection.Token;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Members and commands of two users, each with a home folder. */
class TokenIT {
    private static final String LAUNCHER = Child.home().resolve("bin/geosieve").toString();

    @TempDir
    Path owner;

    @TempDir
    Path stranger;

    private final int port = Ports.free();
    private final int httpPort = Ports.free();
    private final String address = "127.0.0.1:" + port;

    @Test
    void strangerIsRefusedAndNothingDisclosesTheSecret() throws IOException {
        try (Child member = ready(start(owner, node("--verbose", "--members", address)));
                Wiretap tap = new Wiretap(port)) {
            String token = Files.readString(owner.resolve(".geosieve/token")).strip();
            // A timeout that outlasts the test's patience shows that a refusal is not waited out.
            Child tokenless = run(stranger, "stop", "--cluster", tap.address(), "--timeout", "1h");
            assertThat(tokenless.status()).isOne();
            assertThat(tokenless.output()).contains("needs a token", "--token-file");

            String own = Integer.toString(Ports.free());
            String members = "127.0.0.1:" + own + "," + tap.address();
            try (Child other = start(
                    stranger,
                    List.of(LAUNCHER, "node", "--verbose", "--port", own, "--http-port", "0", "--members", members))) {
                other.awaitReady(() -> other.output().contains("has another token or cluster-name")
                        && other.output().contains("no quorum"));
                Child wrong = run(stranger, "stop", "--cluster", tap.address(), "--timeout", "1h");
                assertThat(wrong.status()).isOne();
                assertThat(wrong.output()).contains("refuses the token from " + stranger.resolve(".geosieve/token"));
                assertHidden(token, other.output() + wrong.output());
            }
            assertThat(tap.replies()).contains("HZC");
            assertHidden(token, tap.replies());

            for (String path : List.of("/hazelcast/health", "/hazelcast/rest/cluster")) {
                assertThat(reply(port, "GET " + path + " HTTP/1.0\r\n\r\n")).isEmpty();
            }
            assertThat(status("/metrics")).isEqualTo(HttpURLConnection.HTTP_UNAUTHORIZED);
            for (String path : List.of("/metrics", "/api/v1/status", "/health/ready", "/console/settings")) {
                assertHidden(token, reply(httpPort, "GET " + path + " HTTP/1.0\r\n\r\n"));
                String page =
                        reply(httpPort, "GET " + path + " HTTP/1.0\r\nAuthorization: Bearer " + token + "\r\n\r\n");
                assertThat(page).contains(" 200 OK");
                assertHidden(token, page);
            }
            String threads = shell(owner).output(Child.jdk("jcmd"), member.pid(), "Thread.print");
            assertThat(threads).contains("\"hz.");
            Child status = run(owner, "status", "--cluster", address, "--verbose");
            assertThat(status.output()).contains(address).doesNotContain("token");
            Child stop = run(stranger, "stop", "--cluster", address, "--token-file", owner + "/.geosieve/token");
            assertThat(List.of(stop.status(), member.status())).as(stop.tail()).containsOnly(0);
            assertThat(member.output()).contains("is STARTED", "asks for the token from " + owner);
            assertHidden(token, threads + status.output() + stop.output() + member.output());
        }
    }

    @Test
    void terminalGetsALinkThatSignsInAndALoneMemberTalksToNoOther() throws IOException {
        List<String> inTerminal =
                List.of("script", "--quiet", "--command", "'" + String.join("' '", node()) + "'", "/dev/null");
        try (Child early =
                        start(owner, List.of(LAUNCHER, "sql", "SHOW LAYERS", "--cluster", address, "--timeout", "2m"));
                Child member = ready(start(owner, inTerminal))) {
            String token = Files.readString(owner.resolve(".geosieve/token")).strip();
            assertThat(member.output()).contains("http://127.0.0.1:" + httpPort + "/#token=" + token);
            assertThat(early.status()).as(early.tail()).isZero();
            // A member that accepts Hazelcast's greeting among members returns it.
            assertThat(reply(port, "HZC")).isEmpty();
        }
    }

    @Test
    void noAuthAdmitsUsersWithAndWithoutATokenAtHome() throws IOException {
        Files.writeString(Files.createDirectory(stranger.resolve(".geosieve")).resolve("token"), Members.TOKEN);
        try (Child member = ready(start(owner, node("--no-auth")))) {
            assertThat(status("/metrics")).isEqualTo(HttpURLConnection.HTTP_OK);
            assertThat(run(owner, "sql", "SHOW LAYERS", "--cluster", address).status())
                    .isZero();
            assertThat(List.of(run(stranger, "stop", "--cluster", address).status(), member.status()))
                    .containsOnly(0);
            assertThat(owner.resolve(".geosieve")).doesNotExist();
        }
    }

    private static void assertHidden(String token, String text) {
        String name = Token.of(token, "the test").gridName("geosieve");
        assertThat(text).doesNotContain(token, name.substring("geosieve-".length(), "geosieve-".length() + 16));
    }

    private List<String> node(String... flags) {
        List<String> command =
                new ArrayList<>(List.of(LAUNCHER, "node", "--port", "" + port, "--http-port", "" + httpPort));
        command.addAll(List.of(flags));
        return command;
    }

    private static Child ready(Child member) {
        member.awaitReady(() -> member.output().lines().anyMatch("ready"::equals));
        return member;
    }

    private static Shell shell(Path home) {
        return new Shell(home, Map.of("JAVA_OPTS", Members.FRUGAL, "TERM", "dumb"));
    }

    private static Child start(Path home, List<String> command) {
        return shell(home).start(command);
    }

    private static Child run(Path home, String... arguments) {
        List<String> command = new ArrayList<>(List.of(LAUNCHER));
        command.addAll(List.of(arguments));
        try (Child child = start(home, command)) {
            child.status();
            return child;
        }
    }

    private int status(String path) throws IOException {
        return ((HttpURLConnection) URI.create("http://127.0.0.1:" + httpPort + path)
                        .toURL()
                        .openConnection(Proxy.NO_PROXY))
                .getResponseCode();
    }

    /** All that the port sends before it closes the connection. */
    private static String reply(int port, String request) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout((int) Await.PATIENCE.toMillis());
            socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
            ByteArrayOutputStream reply = new ByteArrayOutputStream();
            try {
                socket.getInputStream().transferTo(reply);
            } catch (SocketException reset) {
                // A port that closes with a request unread resets the connection.
                assertThat(reset).hasMessageContaining("reset");
            }
            return reply.toString(StandardCharsets.ISO_8859_1);
        }
    }
}
