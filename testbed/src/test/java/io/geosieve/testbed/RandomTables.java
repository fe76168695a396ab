package io.geosieve.testbed;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** What a {@link RandomQuery} reads: small files with NULLs, duplicates and ties, and two layers of rectangles. */
final class RandomTables {
    static final LocalDateTime START = LocalDateTime.parse("2024-01-01T00:00");
    static final String HEADER = "time,vid,lon,lat,k,x,s";
    static final String COLUMNS = "time TIMESTAMP, vid BIGINT, lon DOUBLE, lat DOUBLE, k BIGINT, x DOUBLE, s VARCHAR";

    private static final String LOOKUP = "k BIGINT, x DOUBLE, s VARCHAR";

    private final Random random;
    private final Path folder;
    private final List<String> statements = new ArrayList<>();

    RandomTables(long seed, Path folder) throws IOException {
        this.random = new Random(seed);
        this.folder = folder;
        define("STREAM", "typed", COLUMNS, "columns = '" + COLUMNS + "'", HEADER, records(24));
        define("STREAM", "untyped", COLUMNS, "entity = 'vid'", HEADER, records(16));
        define(
                "TABLE",
                "lookup",
                LOOKUP,
                "columns = '" + LOOKUP + "'",
                "k,x,s",
                Stream.generate(this::values).limit(8).toList());
        layer(
                "zones",
                "'west', 1, 0, 2, 0, 3",
                "'east', 2, 2, 4, 0, 3",
                "'mid', 2, 1, 3, 1, 2",
                "'far', 4, 50, 52, 0, 3");
        layer("bands", "'low', 0, 0, 5, 0, 1", "'high', 3, 1, 5, 2, 4", "'cab', NULL, 3, 6, 0, 4");
    }

    /** They create every relation, in the notation of {@link Dialect}. */
    List<String> statements() {
        return statements;
    }

    /** CSV lines in the order of time, about two minutes apart. Records of one time are of different vehicles. */
    List<String> records(int count) {
        List<String> records = new ArrayList<>();
        LocalDateTime time = START;
        int vid = 0;
        while (records.size() < count) {
            boolean tie = vid < 3 && random.nextInt(4) == 0;
            vid = tie ? vid + 1 : random.nextInt(4);
            time = time.plusSeconds(tie ? 0 : 30 + 30 * random.nextInt(9));
            records.add(String.join(
                    ",",
                    DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time),
                    "" + vid,
                    halves(0, 11),
                    halves(0, 7),
                    values()));
        }
        return records;
    }

    private String values() {
        return Stream.of(
                        "" + random.nextInt(5),
                        halves(-4, 9),
                        List.of("cab", "car", "bus", "west").get(random.nextInt(4)))
                .map(field -> random.nextInt(6) == 0 ? "" : field)
                .collect(joining(","))
                .replaceFirst("^,,$", "0,,");
    }

    private String halves(int from, int to) {
        return String.valueOf(random.nextInt(from, to) / 2.0).replace(".0", "");
    }

    private void define(String kind, String name, String columns, String options, String header, List<String> lines)
            throws IOException {
        Path file = Files.writeString(folder.resolve(name + ".csv"), header + "\n" + String.join("\n", lines) + "\n");
        statements.add("«CREATE %s %s FROM '%s' WITH (%s)»‹CREATE TABLE %2$s (%s); COPY %2$s FROM '%3$s' (HEADER)›"
                .formatted(kind, name, file, options, columns));
    }

    private void layer(String name, String... rectangles) throws IOException {
        String features = Stream.of(rectangles)
                .map(row -> """
                        {"type": "Feature", "properties": {"name": %s, "code": %s}, "geometry": {"type": "Polygon",
                         "coordinates": [[[%3$s, %5$s], [%4$s, %5$s], [%4$s, %6$s], [%3$s, %6$s], [%3$s, %5$s]]]}}""".formatted((Object[])
                        row.replace('\'', '"').replace("NULL", "null").split(", ")))
                .collect(joining(","));
        Path file = Files.writeString(
                folder.resolve(name + ".geojson"),
                "{\"type\": \"FeatureCollection\", \"features\": [" + features + "]}");
        statements.add(
                "«CREATE LAYER %s FROM '%s'»‹CREATE TABLE %1$s AS FROM (VALUES (%s)) v(name, code, west, east, south, north)›"
                        .formatted(name, file, String.join("), (", rectangles)));
    }
}
