package io.geosieve.format.points;

import io.geosieve.error.UsageException;
import io.geosieve.format.PointReader;
import io.geosieve.format.points.csv.CsvScanner;
import io.geosieve.format.points.csv.CsvShape;
import io.geosieve.format.points.csv.CsvSyntax;
import io.geosieve.format.points.json.JsonScanner;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.points.row.Findings;
import io.geosieve.format.points.row.RecordLayout;
import io.geosieve.format.points.row.RecordScanner;
import io.geosieve.format.points.row.RepeatedHour;
import io.geosieve.format.points.row.TextReader;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** The format of a stream's records, which the options state since there is no sample. It reads {@link TextBlock}s. */
public final class TextFormat {
    private static final String NAME = "stream";

    private final Supplier<RecordScanner> scanners;
    private final RecordLayout layout;

    private TextFormat(
            ReadOptions options, Columns columns, Conventions.Marks marks, Supplier<RecordScanner> scanners) {
        this.scanners = scanners;
        layout = new Conventions(NAME, options, columns, new FileSample(columns), marks)
                .layout(
                        null,
                        Set.of(),
                        (offset, previous, earlier, later) ->
                                RepeatedHour.nearest(previous, System.currentTimeMillis(), earlier, later),
                        true,
                        warning -> {});
    }

    /** Delimited text without a header: the options name its columns. */
    public static TextFormat csv(ReadOptions withColumns) {
        if (withColumns.columns().isEmpty()) {
            throw new UsageException("A CSV stream has no header: name its columns.");
        }
        Columns columns = new ColumnFinder(NAME, withColumns.columns(), false, withColumns, column -> "").find();
        CsvSyntax syntax = new CsvSyntax(
                (byte) Objects.toString(withColumns.separator(), ",").charAt(0));
        CsvShape shape = new CsvShape(syntax, columns.names().size(), false);
        return new TextFormat(withColumns, columns, Conventions.Marks.EITHER, () -> new CsvScanner(shape, columns));
    }

    /** One JSON object a line. Unless the options name other paths, the keys are lon, lat, time and altitude. */
    public static TextFormat jsonLines(ReadOptions options) {
        Columns columns = ColumnFinder.unseen(NAME, options);
        return new TextFormat(options, columns, Conventions.Marks.POINT_ONLY, () -> new JsonScanner(columns, false));
    }

    /** A reader for one thread. It reports a block's rejects when the block is finished, by partition and offset. */
    public PointReader newReader(Rejects rejects) {
        return newReader(new Findings.Sink() {
            @Override
            public boolean wantsEveryReject() {
                return rejects.wantsEveryReject();
            }

            @Override
            public void accept(Findings findings) {
                if (!findings.examples().isEmpty()) {
                    rejects.add(findings, "partition " + findings.partition(), "offset", Findings.Example::offset);
                }
            }
        });
    }

    /** A reader for one thread, which hands each block's findings to the sink when the block is finished. */
    public PointReader newReader(Findings.Sink sink) {
        return new TextReader(scanners.get(), layout, sink);
    }

    /** Which column has which role. */
    public Columns columns() {
        return layout.columns();
    }

    public RecordLayout layout() {
        return layout;
    }
}
