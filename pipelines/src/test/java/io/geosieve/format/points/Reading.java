package io.geosieve.format.points;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.data.Batch;
import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.format.PointSource;
import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** All that reading some inputs gave. A row is lon, lat, then time, altitude and values where they were asked for. */
record Reading(
        List<List<Object>> rows,
        List<Long> offsets,
        long offered,
        Map<String, Long> rejected,
        String warnings,
        String rejectsFile) {

    static ReadOptions.Builder options() {
        return ReadOptions.builder();
    }

    static Reading of(String text) {
        return of(text, options());
    }

    static Reading of(String text, ReadOptions.Builder options) {
        return of(text.getBytes(StandardCharsets.UTF_8), options);
    }

    /** Reads from standard input at once and in steps, and requires both to agree. */
    static Reading of(byte[] bytes, ReadOptions.Builder options) {
        Reading atOnce = read(List.of(Path.of("-")), bytes, options.build(), false, false);
        Reading inSteps = read(List.of(Path.of("-")), bytes, options.build(), true, false);
        if (!inSteps.equals(atOnce)) {
            throw new AssertionError("in steps: " + inSteps + "\nat once: " + atOnce);
        }
        return atOnce;
    }

    static Reading of(ReadOptions.Builder options, Path... files) {
        Reading atOnce = read(List.of(files), new byte[0], options.build(), false, false);
        assertThat(read(List.of(files), new byte[0], options.build(), true, false))
                .isEqualTo(atOnce);
        return atOnce;
    }

    static Reading strictly(String text, ReadOptions.Builder options) {
        return read(List.of(Path.of("-")), text.getBytes(StandardCharsets.UTF_8), options.build(), false, true);
    }

    private static Reading read(List<Path> files, byte[] stdin, ReadOptions options, boolean inSteps, boolean strict) {
        StringWriter file = new StringWriter();
        Rejects rejects = new Rejects(strict, file);
        List<String> warnings = new ArrayList<>();
        List<List<Object>> rows = new ArrayList<>();
        List<Long> offsets = new ArrayList<>();
        long offered = 0;
        try (PointSource source =
                PointFiles.open(files, new ByteArrayInputStream(stdin), options, rejects, warnings::add)) {
            PointReader reader = source.newReader();
            Batch batch = new Batch(options.values().size());
            for (Optional<Block> block = source.nextBlock(); block.isPresent(); block = source.nextBlock()) {
                if (inSteps) {
                    reader.frame(block.get(), batch);
                    reader.readPositions(batch);
                    reader.readValues(batch);
                } else {
                    reader.readAll(block.get(), batch);
                }
                offered += batch.offered();
                rows.addAll(rows(batch, options));
                Arrays.stream(batch.offset(), 0, batch.size()).forEach(offsets::add);
                reader.finish();
            }
        }
        warnings.addAll(rejects.warnings());
        long rejected =
                rejects.counts().values().stream().mapToLong(count -> count).sum();
        if (offered != rows.size() + rejected) {
            throw new AssertionError(offered + " records, but " + rows.size() + " rows and " + rejected + " rejects");
        }
        return new Reading(rows, offsets, offered, rejects.counts(), String.join("\n", warnings), file.toString());
    }

    static List<List<Object>> rows(Batch batch, ReadOptions options) {
        List<List<Object>> rows = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            List<Object> row = new ArrayList<>(List.of(batch.lon()[i], batch.lat()[i]));
            if (options.needsTime()) {
                row.add(Instant.ofEpochMilli(batch.time()[i]).toString());
            }
            if (options.needsAltitude()) {
                row.add(batch.altitude()[i]);
            }
            for (int value = 0; value < batch.valueColumns(); value++) {
                row.add(batch.values(value)[i]);
            }
            rows.add(row);
        }
        return rows;
    }

    /** The rows as "1.0 2.0; 3.0 4.0". */
    String text() {
        return rows.stream()
                .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(" ")))
                .collect(Collectors.joining("; "));
    }

    List<Object> column(int index) {
        return rows.stream().map(row -> row.get(index)).toList();
    }
}
