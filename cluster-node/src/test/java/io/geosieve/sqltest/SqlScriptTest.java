package io.geosieve.sqltest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.geosieve.client.InvalidRequestException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs each case of {@code src/test/resources/sql/*.sql}. The README there has the format. */
class SqlScriptTest {
    private static SqlClient client;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        client = SqlClient.start(folder, 1);
    }

    @AfterAll
    static void stop() {
        client.close();
    }

    @TestFactory
    List<DynamicNode> scripts() throws IOException {
        TreeSet<Path> files = new TreeSet<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(
                SqlClient.RESOURCES.resolve("sql"), System.getProperty("sql.only", "*") + ".sql")) {
            found.forEach(files::add);
        }
        assertThat(files).isNotEmpty();
        List<DynamicNode> scripts = new ArrayList<>();
        for (Path file : files) {
            scripts.add(dynamicContainer(file.getFileName().toString(), tests(new SqlScript(file))));
        }
        return scripts;
    }

    private static List<DynamicNode> tests(SqlScript script) {
        ScriptRunner runner = new ScriptRunner(client, script, Boolean.getBoolean("sql.rewrite"));
        List<String> ofSetup = new ArrayList<>();
        List<DynamicNode> tests = new ArrayList<>();
        tests.add(dynamicTest("setup", () -> {
            dropAllBut(List.of());
            try {
                runner.run(script.setup);
            } finally {
                ofSetup.addAll(catalog());
            }
        }));
        for (SqlScript.Case each : script.cases) {
            tests.add(dynamicTest(each.name(), () -> {
                dropAllBut(ofSetup);
                runner.run(each.steps());
            }));
        }
        return tests;
    }

    private static void dropAllBut(List<String> kept) {
        Deque<String> left = new ArrayDeque<>(catalog());
        left.removeAll(kept);
        // A view that another one reads can go only after that one.
        for (int refusals = 0; !left.isEmpty(); ) {
            String entry = left.remove();
            try {
                client.geo.execute(
                        "DROP " + entry + (entry.regionMatches(true, 0, "STREAM", 0, 6) ? " WITH HISTORY" : ""));
                refusals = 0;
            } catch (InvalidRequestException e) {
                if (++refusals > left.size()) {
                    throw e;
                }
                left.add(entry);
            }
        }
    }

    /** Each entry's kind and name, with the queries ahead of what they use. */
    private static List<String> catalog() {
        return Stream.of("QUERY", "VIEW", "STREAM", "TABLE", "LAYER")
                .flatMap(kind -> client.run("SHOW " + kind.replace("RY", "RIE") + "S").toList().stream()
                        .map(row -> kind + " \"" + row.string("name") + "\""))
                .toList();
    }
}
