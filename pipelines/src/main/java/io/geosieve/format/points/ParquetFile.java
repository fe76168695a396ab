package io.geosieve.format.points;

import io.geosieve.format.PointReader;
import io.geosieve.format.points.bytes.Buffers;
import io.geosieve.format.points.bytes.Cutter;
import io.geosieve.format.points.parquet.ParquetTable;
import io.geosieve.format.points.parquet.RowBlockReader;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.points.row.Findings;
import io.geosieve.format.points.row.RecordLayout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** An input in Parquet. */
record ParquetFile(Origin origin, ParquetTable table, RecordLayout layout) implements PointFile {
    static Detected detect(Origin origin, ReadOptions options, Consumer<String> warnings) throws IOException {
        ParquetTable table = new ParquetTable(origin.path());
        FolderColumns folders = FolderColumns.of(origin.path(), table.names());
        table.addConstants(folders.values());
        Map<Integer, String> examples = new HashMap<>();
        Columns columns;
        try {
            columns = new ColumnFinder(
                            origin.name(),
                            table.names(),
                            true,
                            options,
                            column -> examples.computeIfAbsent(column, key -> example(table, key)))
                    .find(folders);
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
        FileSample sample = new FileSample(columns);
        table.scan(columns.used(), sample::add);
        Conventions conventions =
                new Conventions(origin.name(), options, columns, sample, Conventions.Marks.POINT_ONLY);
        if (conventions.wantsMoreDates()) {
            table.scan(new int[] {columns.time()}, conventions::seeDate);
        }
        String crs = options.crs() == null && columns.hasPosition()
                ? table.crs(Math.max(columns.point(), columns.lon()))
                : null;
        return new Detected(origin, conventions, crs, warnings, layout -> new ParquetFile(origin, table, layout));
    }

    private static String example(ParquetTable table, int column) {
        List<String> texts = new ArrayList<>(List.of(""));
        try {
            if (table.isText(column) || TimeColumns.isDateOrHour(table.names().get(column))) {
                table.scan(
                        new int[] {column},
                        row -> texts.add(row.apply(column))
                                && row.apply(column).isEmpty()
                                && texts.size() < FileSample.ROWS);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
        return texts.get(texts.size() - 1);
    }

    @Override
    public long firstLine() {
        return 1;
    }

    @Override
    public String lineName() {
        return "row";
    }

    @Override
    public Cutter open(Buffers buffers) throws IOException {
        return table.open(layout.columns().used());
    }

    @Override
    public PointReader newReader(Findings.Sink sink) {
        return new RowBlockReader(layout, sink);
    }
}
