package io.geosieve.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import io.geosieve.node.Members;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The outcome of one command, run in this process. */
public record Cli(int status, String out, String err) {
    /** Splits the words at spaces, and resolves {@code @name} in the folder. */
    public static Cli run(Path folder, String words) {
        return run(
                new byte[0],
                Arrays.stream(words.strip().split(" +"))
                        .map(word -> word.startsWith("@")
                                ? folder.resolve(word.substring(1)).toString()
                                : word)
                        .toArray(String[]::new));
    }

    public static Cli run(byte[] stdin, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(stdin), out, new PrintStream(err, true, StandardCharsets.UTF_8), false, false);
        int status = new Main(terminal).run(arguments);
        return new Cli(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /** The command as a process of its own, with stderr in stdout. */
    public static ProcessBuilder process(String javaOption, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                // As in bin/geosieve: without them, newer JVMs print warnings.
                "-XX:+IgnoreUnrecognizedVMOptions",
                "--sun-misc-unsafe-memory-access=allow",
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                javaOption,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("GEOSIEVE_TOKEN", Members.TOKEN);
        return builder;
    }

    public static JsonNode json(Path file) throws IOException {
        return new ObjectMapper().readTree(file.toFile());
    }

    /** GeoJSON of squares with sides of 2 degrees, side by side eastwards from (0, 0). */
    public static String squares(String... names) {
        return IntStream.range(0, names.length)
                .mapToObj(i -> """
                        {"type":"Feature","properties":{"name":"%s"},"geometry":{"type":"Polygon",
                        "coordinates":[[[W,0],[E,0],[E,2],[W,2],[W,0]]]}}""".replace("W", "" + 2 * i)
                        .replace("E", "" + (2 * i + 2))
                        .formatted(names[i]))
                .collect(Collectors.joining(",", "{\"type\":\"FeatureCollection\",\"features\":[", "]}"));
    }

    public List<String> lines() {
        assertThat(status).as(err).isZero();
        return out.lines().toList();
    }

    public List<Map<String, String>> rows() {
        assertThat(status).as(err).isZero();
        return CsvReader.builder().ofNamedCsvRecord(out).stream()
                .map(row -> row.getFieldsAsMap())
                .toList();
    }
}
