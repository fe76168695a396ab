package io.geosieve.cli;

import io.geosieve.error.UsageException;
import io.geosieve.format.write.OutputFormat;
import io.geosieve.model.Feature;
import io.geosieve.track.Rdf;
import io.geosieve.track.TrackPlan;
import io.geosieve.track.TrackWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where tracks go, and in which format: those of rows, or RDF. */
final class TrackOutputFlags {
    private static final Map<String, Format> BY_ENDING = Map.of("nt", Format.NTRIPLES, "ttl", Format.TURTLE);

    enum Format {
        TABLE,
        CSV,
        JSONL,
        GEOJSON,
        HTML,
        NTRIPLES,
        TURTLE
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "table, csv, jsonl, geojson, html, ntriples or turtle. Default: by the name of --output; a table on a terminal; else csv.")
    private @Nullable Format format;

    @Option(names = "--output", paramLabel = "FILE", description = "Write the result here, whole or not at all.")
    private @Nullable Path file;

    @Option(
            names = "--base-iri",
            paramLabel = "IRI",
            description = "What the IRIs in RDF begin with. Default: urn:geosieve:")
    private @Nullable String base;

    Optional<Rdf> rdf() {
        Format meant = format != null
                ? format
                : Optional.ofNullable(file)
                        .flatMap(OutputFiles::ending)
                        .map(BY_ENDING::get)
                        .orElse(null);
        if (meant == Format.NTRIPLES || meant == Format.TURTLE) {
            return Optional.of(
                    new Rdf(Rdf.Syntax.valueOf(meant.name()), Objects.requireNonNullElse(base, Rdf.DEFAULT_BASE)));
        }
        if (base != null) {
            throw new UsageException("--base-iri needs --format ntriples or turtle");
        }
        return Optional.empty();
    }

    /** Opens the output now, and begins the document once the plan is known. */
    BiFunction<TrackPlan, List<Feature>, TrackWriter> open(Terminal terminal, OutputFiles files) {
        Rdf rdf = rdf().orElse(null);
        OutputFlags rows = new OutputFlags(
                rdf != null ? OutputFormat.CSV : format == null ? null : OutputFormat.valueOf(format.name()), file);
        Writer out = rows.writer(terminal, files);
        return (plan, regions) -> rdf != null
                ? TrackWriter.of(rdf, regions, out)
                : TrackWriter.of(plan, rows.format(terminal), regions, out);
    }
}
