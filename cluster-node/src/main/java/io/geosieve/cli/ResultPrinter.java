package io.geosieve.cli;

import io.geosieve.connection.Connection;
import io.geosieve.connection.Delivery;
import io.geosieve.connection.Result;
import io.geosieve.connection.Script;
import io.geosieve.data.Column;
import io.geosieve.error.UsageException;
import io.geosieve.format.write.OutputFormat;
import io.geosieve.format.write.RowGeometry;
import io.geosieve.format.write.RowWriter;
import io.geosieve.geo.FeatureProperties;
import io.geosieve.model.Feature;
import io.geosieve.model.Heading;
import io.geosieve.runtime.jet.LayerStore;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints results as they arrive: rows to the output, all else to stderr. */
final class ResultPrinter {
    private final Terminal terminal;
    private final Connection connection;
    private final OutputFormat format;
    private final Writer out;
    private volatile @Nullable Result current;
    private volatile boolean cancelled;
    private boolean printedBefore;

    ResultPrinter(Terminal terminal, Connection connection, OutputFormat format, Writer out) {
        this.terminal = terminal;
        this.connection = connection;
        this.format = format;
        this.out = out;
    }

    /** Runs statements up to the first that fails, and returns false if one was cancelled. */
    boolean run(String sql, boolean untilSignal) throws IOException {
        cancelled = false;
        for (Script script = new Script(connection, sql, List.of()); script.hasNext() && !cancelled; ) {
            Result result = script.next();
            if (untilSignal && result.isEndless()) {
                follow(result);
            } else {
                print(result);
            }
        }
        return !cancelled;
    }

    /** Prints until a signal comes, and then ends the document properly. */
    void follow(Result result) throws IOException {
        Signals signals = new Signals(this::cancel);
        try {
            print(result);
        } finally {
            signals.release();
        }
    }

    /** Ends the result that is being printed. Any thread may call it. */
    void cancel() {
        cancelled = true;
        Optional.ofNullable(current).ifPresent(Result::close);
    }

    /** Closes the result, and returns its warnings. */
    List<String> print(Result result) throws IOException {
        current = result;
        try (result) {
            Heading heading = result.heading().orElse(null);
            RowWriter writer = heading == null ? null : open(heading);
            if (result.isEndless() && writer != null && format != OutputFormat.TABLE) {
                writer.flush();
            }
            Delivery.End end = new Delivery.End("", List.of());
            while (!cancelled) {
                Delivery next = result.next();
                if (next instanceof Delivery.Cells cells && writer != null) {
                    if (!cells.heading().equals(heading)) {
                        writer.finish();
                        terminal.warn("the query was replaced by one with other columns");
                        heading = cells.heading();
                        writer = open(heading);
                    }
                    writer.writeAll(cells.rows());
                    if (result.isEndless()) {
                        writer.flush();
                    }
                } else if (next instanceof Delivery.Missed missed) {
                    terminal.warn(missed.message());
                } else if (next instanceof Delivery.End last) {
                    end = last;
                    break;
                }
            }
            if (writer != null) {
                writer.finish();
            }
            end.warnings().forEach(terminal::warn);
            if (!end.message().isEmpty()) {
                terminal.say(end.message());
            }
            return end.warnings();
        }
    }

    private RowWriter open(Heading heading) throws IOException {
        if (printedBefore && format.drawsRegions()) {
            throw new UsageException((format == OutputFormat.HTML ? "an HTML page" : "a GeoJSON document")
                    + " holds one result, and this is a second. Run one SELECT for each file");
        }
        if (printedBefore && format == OutputFormat.TABLE) {
            out.write('\n');
        }
        printedBefore = true;
        List<Column> columns = IntStream.range(0, heading.names().size())
                .mapToObj(i -> new Column(
                        heading.names().get(i),
                        Column.Type.valueOf(heading.types().get(i))))
                .toList();
        String layer = heading.layer();
        List<Feature> features = format.drawsRegions() && layer != null
                ? new LayerStore(connection.grid()).load(layer).features()
                : List.of();
        return format == OutputFormat.GEOJSON
                        && RowGeometry.find(columns, features).isEmpty()
                ? openByProperty(columns, features)
                : format.open(out, columns, features);
    }

    /** A text column that is named like a property, such as a borough, stands for all the features that have its value. */
    private RowWriter openByProperty(List<Column> columns, List<Feature> features) {
        for (Column column : columns) {
            List<Feature> areas = column.type() != Column.Type.TEXT && column.type() != Column.Type.ANY
                    ? List.of()
                    : features.stream()
                            .flatMap(feature -> renamed(feature, column.name()).stream())
                            .toList();
            if (!areas.isEmpty()) {
                List<Column> placed = new ArrayList<>(columns);
                placed.set(columns.indexOf(column), new Column(column.name(), Column.Type.REGION));
                return format.open(out, placed, areas);
            }
        }
        return format.open(out, columns, features);
    }

    private static Optional<Feature> renamed(Feature feature, String property) {
        return Optional.ofNullable(FeatureProperties.get(FeatureProperties.of(feature), property))
                .map(value -> new Feature(
                        value.toString(), feature.wkb(), feature.properties(), feature.floor(), feature.ceiling()));
    }
}
