package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.Rows;
import io.geosieve.node.Node;
import io.geosieve.node.config.NodeConfig;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** Runs the examples of one page in the current folder. It uses the default ports, so it needs a network namespace. */
final class ManualRun {
    private static final String BROKER = "127.0.0.1:9092";
    private static final Pattern TOPIC = Pattern.compile("kafka://" + Pattern.quote(BROKER) + "/([\\w.-]+)");
    private static final Pattern STATEMENT = Pattern.compile("(?:--[^\\n]*+|'[^']*+'|[^;])++");
    private static final String PROGRAM = """
            import io.geosieve.client.*;
            import java.time.*;
            import java.util.*;
            public class Snippet {
                public static GeoSieve geo;
                public static void run() throws Exception {
            %s
                }
            }
            """;

    private final Path folder = Path.of("").toAbsolutePath();
    private final Shell shell = new Shell(folder, Map.of("TERM", "dumb", "JAVA_OPTS", Members.FRUGAL));
    private final ManualPage page;
    private String broker = BROKER;
    private GeoSieve connection;

    private ManualRun(ManualPage page) {
        this.page = page;
    }

    /** Its end is the namespace's, and so that of all that it has started. */
    public static void main(String[] arguments) {
        try {
            new ManualRun(ManualPage.of(Files.readString(Path.of(arguments[0])))).run(arguments[0]);
            Runtime.getRuntime().halt(0);
        } catch (Throwable failure) {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private void run(String name) {
        assertThat(ProcessHandle.current().pid())
                .as("the first process of a fresh namespace")
                .isOne();
        shell.output("ip", "link", "set", "lo", "up");
        CompletableFuture<?> member = needsMember()
                ? Node.start(NodeConfig.read(null, System.getenv(), Map.of("data-dir", ".member")))
                        .serving()
                : CompletableFuture.completedFuture(true);
        if (page.mentions(TOPIC.pattern())) {
            startBroker();
        }
        member.join();
        for (ManualPage.Example example : page.examples()) {
            try {
                run(example, example.code().replace(BROKER, broker));
            } catch (Exception | AssertionError e) {
                Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
                cause.setStackTrace(new StackTraceElement[0]);
                throw new AssertionError(name + ":" + example.line() + " fails:\n" + example.code(), cause);
            }
        }
    }

    private boolean needsMember() {
        return !page.mentions("geosieve node\\b")
                && (page.mentions("--cluster|geosieve (send|watch|status|stop)\\b|:5701|:8470")
                        || page.examples().stream()
                                .anyMatch(example -> !example.language().equals("sh")));
    }

    private void startBroker() {
        Broker started = new ChildBroker(folder.resolve(".broker"));
        broker = started.address();
        page.examples().stream()
                .flatMap(example -> TOPIC.matcher(example.code()).results())
                .map(topic -> topic.group(1))
                .distinct()
                .forEach(topic -> started.ensureTopic(topic, 1));
    }

    private void run(ManualPage.Example example, String code) throws Exception {
        if (example.language().equals("java")) {
            java(code);
        } else if (example.language().equals("sh")) {
            command(example, code);
        } else if (example.output().isEmpty() && example.until().isEmpty()) {
            sql(code);
        } else {
            Files.writeString(folder.resolve(".example.sql"), code);
            command(example, "bin/geosieve sql --cluster 127.0.0.1 -f .example.sql");
        }
    }

    private void command(ManualPage.Example example, String code) throws IOException {
        Path script = Files.writeString(folder.resolve(".example-" + example.line()), code);
        String bash = "bash -euo pipefail " + script.getFileName();
        List<String> command = example.output().isEmpty()
                ? List.of(bash.split(" "))
                : List.of("script", "--quiet", "--return", "--command", bash, "/dev/null");
        if (example.until().isPresent()) {
            Child child = shell.start(command);
            BooleanSupplier shown =
                    () -> child.output().contains(example.until().get())
                            && lines(child.output()).containsAll(lines(String.join("\n", example.output())));
            Await.until(() -> shown.getAsBoolean() || !child.isAlive(), child::tail);
            assertThat(shown.getAsBoolean()).as(child.tail()).isTrue();
        } else {
            List<String> printed = lines(shell.output(command));
            lines(String.join("\n", example.output()))
                    .forEach(line -> assertThat(printed).contains(line));
        }
    }

    private static List<String> lines(String text) {
        return text.lines().map(line -> line.strip().replaceAll("\\s+", " ")).toList();
    }

    private void sql(String code) {
        for (MatchResult statement : STATEMENT.matcher(code).results().toList()) {
            if (!statement.group().replaceAll("--.*", "").isBlank()) {
                try (Rows rows = geo().query(statement.group())) {
                    rows.toList();
                } catch (IllegalStateException e) {
                    // A continuous SELECT has been accepted and started, which is all that there is to wait for.
                    assertThat(e).hasMessageContaining("never end");
                }
            }
        }
    }

    private void java(String code) throws IOException, ReflectiveOperationException {
        Path classes = Files.createTempDirectory(folder, ".java");
        Path source = Files.writeString(classes.resolve("Snippet.java"), PROGRAM.formatted(code));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .as("javac's exit status")
                .isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            Class<?> snippet = loader.loadClass("Snippet");
            snippet.getField("geo").set(null, geo());
            snippet.getMethod("run").invoke(null);
        }
    }

    private GeoSieve geo() {
        if (connection == null) {
            connection = GeoSieve.builder()
                    .addresses("127.0.0.1")
                    .timeout(Await.PATIENCE)
                    .connect();
        }
        return connection;
    }
}
