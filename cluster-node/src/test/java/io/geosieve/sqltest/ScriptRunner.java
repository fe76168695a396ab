package io.geosieve.sqltest;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.client.GeoSieve;
import io.geosieve.client.GeoSieveException;
import io.geosieve.client.InvalidRequestException;
import io.geosieve.client.Row;
import io.geosieve.client.Rows;
import io.geosieve.client.Subscription;
import io.geosieve.node.Members;
import io.geosieve.sqltest.SqlScript.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs the steps of a script through the SDK, and compares what they print. */
public final class ScriptRunner {
    private final SqlClient client;
    private final SqlScript script;
    private final boolean rewrite;
    private final Map<String, BlockingQueue<Row>> unread = new HashMap<>();
    private final List<Subscription> subscriptions = new ArrayList<>();

    public ScriptRunner(SqlClient client, SqlScript script, boolean rewrite) {
        this.client = client;
        this.script = script;
        this.rewrite = rewrite;
    }

    /** Takes a running member's address, a script and a folder for its files, and writes the output into the script. */
    public static void main(String[] arguments) throws Exception {
        GeoSieve geo = GeoSieve.builder()
                .addresses(arguments[0])
                .timeout(Members.PATIENCE)
                .connect();
        SqlScript script = new SqlScript(Path.of(arguments[1]));
        try (SqlClient client = new SqlClient(Path.of(arguments[2]), geo, () -> {})) {
            new ScriptRunner(client, script, true).run(script.steps());
        }
    }

    /** Fails after the last step if any printed something else, or if a followed query gave more rows than were read. */
    public void run(List<Step> steps) throws Exception {
        List<String> faults = new ArrayList<>();
        try {
            for (Step step : steps) {
                List<String> output = outputOf(step);
                if (rewrite) {
                    script.rewrite(step, output);
                } else if (!output.equals(step.output())) {
                    faults.add("%s: %s\nexpected:\n%s\nprinted:\n%s"
                            .formatted(
                                    step.place(),
                                    step.command(),
                                    String.join("\n", step.output()),
                                    String.join("\n", output)));
                }
            }
            unread.forEach((query, rows) -> rows.forEach(row -> faults.add("a further row of " + query + ": " + row)));
        } finally {
            subscriptions.forEach(Subscription::close);
            subscriptions.clear();
            unread.clear();
        }
        assertThat(faults).withFailMessage(() -> String.join("\n\n", faults)).isEmpty();
    }

    private List<String> outputOf(Step step) throws Exception {
        List<String> output = new ArrayList<>();
        String[] words = step.command().split(" ");
        try {
            switch (words[0]) {
                case "!file" -> client.file(words[1], String.join("\n", step.input()) + "\n");
                case "!push" -> push(step.input(), List.of(words).subList(1, words.length));
                case "!rows" -> take(words[1], Integer.parseInt(words[2]), output);
                case "!show" -> show(step.command(), output);
                case "!stored" ->
                    Members.await(
                            "a file of each history",
                            () -> client.run("SHOW HISTORY").toList().stream()
                                    .allMatch(history -> history.integer("files") > 0));
                default -> query(step.command(), output);
            }
        } catch (GeoSieveException e) {
            output.add((e instanceof InvalidRequestException ? "refused: " : "failed: ") + e.getMessage());
        }
        return output.stream().map(client::withoutFolder).flatMap(String::lines).toList();
    }

    private void query(String sql, List<String> output) {
        try (Rows rows = client.run(sql)) {
            List<Row> all = rows.toList();
            if (!rows.columns().isEmpty()) {
                output.add(String.join(", ", rows.columns()));
            }
            all.forEach(row -> output.add(SqlClient.line(row)));
            rows.warnings().forEach(warning -> output.add("warning: " + warning));
        }
    }

    private void push(List<String> lines, List<String> arguments) {
        String last = arguments.get(arguments.size() - 1);
        boolean repeats = last.matches("x\\d+");
        int times = repeats ? Integer.parseInt(last.substring(1)) : 1;
        String[] columns = lines.get(0).split(",");
        List<Map<String, @Nullable Object>> records = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            String[] fields = line.split(",", -1);
            assertThat(fields).as(line).hasSameSizeAs(columns);
            Map<String, @Nullable Object> record = new HashMap<>();
            for (int i = 0; i < columns.length; i++) {
                record.put(columns[i], value(fields[i]));
            }
            records.addAll(Collections.nCopies(times, record));
        }
        arguments
                .subList(0, arguments.size() - (repeats ? 1 : 0))
                .forEach(stream -> client.geo.stream(stream).send(records));
    }

    private static @Nullable Object value(String field) {
        if (field.matches("0|-?[1-9]\\d*")) {
            return Long.valueOf(field);
        } else if (field.matches("-?\\d+\\.\\d*[1-9]")) {
            return Double.valueOf(field);
        } else if (field.matches("true|false")) {
            return Boolean.valueOf(field);
        }
        return field.isEmpty() ? null : field.replaceFirst("^'(.*)'$", "$1");
    }

    private void take(String query, int count, List<String> output) throws InterruptedException {
        BlockingQueue<Row> rows = unread.computeIfAbsent(query, name -> {
            BlockingQueue<Row> queue = new LinkedBlockingQueue<>();
            subscriptions.add(client.geo.subscribeFromStart(name, queue::add));
            return queue;
        });
        for (int i = 0; i < count; i++) {
            Row row = rows.poll(Members.PATIENCE.toSeconds(), TimeUnit.SECONDS);
            assertThat(row).as("row %d of %s, after %s", i + 1, query, output).isNotNull();
            if (i == 0) {
                output.add(String.join(", ", row.columns()));
            }
            output.add(SqlClient.line(row));
        }
    }

    /** {@code !show N a,b OF WHAT}: some columns of {@code SHOW WHAT}, once it has N rows. */
    private void show(String directive, List<String> output) throws Exception {
        String[] words = directive.split(" ", 5);
        String sql = "SHOW " + words[4];
        Members.await(directive, () -> client.lines(sql).size() >= Integer.parseInt(words[1]));
        List<String> columns = List.of(words[2].split(","));
        output.add(String.join(", ", columns));
        client.run(sql).forEach(row -> output.add(SqlClient.line(row, columns)));
    }
}
