package io.geosieve.cli;

import io.geosieve.error.UsageException;
import io.geosieve.format.write.OutputFormat;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where rows go, and in which format. */
final class OutputFlags {
    private static final Map<String, OutputFormat> BY_ENDING = Map.of(
            "csv", OutputFormat.CSV,
            "jsonl", OutputFormat.JSONL,
            "ndjson", OutputFormat.JSONL,
            "geojson", OutputFormat.GEOJSON,
            "html", OutputFormat.HTML,
            "htm", OutputFormat.HTML);

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "table, csv, jsonl, geojson or html. Default: by the name of --output; a table on a terminal; else csv.")
    private @Nullable OutputFormat format;

    @Option(names = "--output", paramLabel = "FILE", description = "Write the rows here, whole or not at all.")
    private @Nullable Path file;

    OutputFlags() {}

    /** For a command that has flags of its own for these. */
    OutputFlags(@Nullable OutputFormat format, @Nullable Path file) {
        this.format = format;
        this.file = file;
    }

    /** Whether the user has left both to us, and is watching. */
    boolean isScreen(Terminal terminal) {
        return format == null && file == null && terminal.outIsScreen();
    }

    Writer writer(Terminal terminal, OutputFiles files) {
        if (format == null
                && file != null
                && OutputFiles.ending(file)
                        .filter(ending -> !BY_ENDING.containsKey(ending))
                        .isPresent()) {
            throw new UsageException("--output " + file
                    + " would hold CSV. End the name in .csv, .jsonl, .geojson or .html, or give --format");
        }
        return file == null || file.toString().equals("-") ? terminal.newOutWriter() : files.open(file);
    }

    OutputFormat format(Terminal terminal) {
        if (format != null) {
            return format;
        }
        return isScreen(terminal)
                ? OutputFormat.TABLE
                : Optional.ofNullable(file)
                        .flatMap(OutputFiles::ending)
                        .map(BY_ENDING::get)
                        .orElse(OutputFormat.CSV);
    }
}
