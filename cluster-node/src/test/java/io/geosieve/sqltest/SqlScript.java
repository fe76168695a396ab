package io.geosieve.sqltest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A text file of steps and what each must print. {@code src/test/resources/sql/README.md} has the format. */
public final class SqlScript {
    /**
     * A statement or a directive.
     *
     * @param input the lines that follow it with {@code |}
     * @param output the lines that follow those with {@code >}
     * @param outputAt the index of the line where the output begins, or would
     */
    public record Step(String place, String command, List<String> input, List<String> output, int outputAt) {}

    record Case(String name, List<Step> steps) {}

    final Path file;
    public final List<Step> setup = new ArrayList<>();
    final List<Case> cases = new ArrayList<>();

    /** Each holds any number of lines, so that a rewritten output moves no other. */
    private final List<String> text = new ArrayList<>();

    private final List<String> lines;
    private int next;

    public SqlScript(Path file) throws IOException {
        this.file = file;
        lines = Files.readAllLines(file);
        lines.forEach(line -> text.add(line + "\n"));
        List<Step> steps = setup;
        while (next < lines.size()) {
            String line = lines.get(next++);
            if (line.startsWith("# ")) {
                steps = new ArrayList<>();
                cases.add(new Case(line.substring(2), steps));
            } else if (!line.isBlank() && !line.startsWith("--")) {
                String command = line.startsWith("!") ? line : statement(line);
                List<String> input = marked("|");
                int outputAt = next;
                steps.add(new Step(file.getFileName() + ":" + outputAt, command, input, marked(">"), outputAt));
            }
        }
    }

    /** The setup, then all cases. */
    public List<Step> steps() {
        return Stream.concat(setup.stream(), cases.stream().flatMap(each -> each.steps().stream()))
                .toList();
    }

    /** Saves the file with another output for a step. */
    void rewrite(Step step, List<String> output) throws IOException {
        int last = step.outputAt() - 1;
        text.set(
                last,
                String.join(
                                "\n> ",
                                Stream.concat(Stream.of(lines.get(last)), output.stream())
                                        .toList()) + "\n");
        text.subList(step.outputAt(), step.outputAt() + step.output().size()).replaceAll(line -> "");
        Files.writeString(file, String.join("", text));
    }

    private String statement(String first) {
        StringBuilder sql = new StringBuilder(first);
        while (!lines.get(next - 1).endsWith(";")) {
            if (next == lines.size()) {
                throw new IllegalArgumentException(file + ": no semicolon ends " + first);
            }
            sql.append('\n').append(lines.get(next++));
        }
        return sql.substring(0, sql.length() - 1);
    }

    private List<String> marked(String mark) {
        List<String> found = new ArrayList<>();
        while (next < lines.size() && lines.get(next).startsWith(mark)) {
            found.add(lines.get(next++).replaceFirst("^. ?", ""));
        }
        return found;
    }
}
