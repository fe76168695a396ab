package io.geosieve.format.points.parquet;

import io.geosieve.format.points.bytes.Cutter;
import io.geosieve.format.points.field.Excerpt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.api.PrimitiveConverter;

/** Decodes some columns of a Parquet file, a block of rows at a time. */
final class ParquetCutter implements Cutter {
    private static final int FIRST_ROWS = 512;
    private static final int DOUBLINGS = 3;

    private final ParquetFileReader file;
    private final Map<Integer, ColumnDescriptor> columns;
    private final Map<Integer, Vector> constants;
    private final Map<Integer, ColumnReader> readers = new HashMap<>();
    private final double bytesPerRow;
    private long row;
    private long leftInGroup;

    ParquetCutter(Path path, Map<Integer, ColumnDescriptor> columns, Map<Integer, Vector> constants)
            throws IOException {
        this.constants = constants;
        this.columns = columns;
        long size = Files.size(path);
        file = open(path);
        file.setRequestedSchema(List.copyOf(columns.values()));
        bytesPerRow = (double) size / (double) Math.max(1, file.getRecordCount());
    }

    static ParquetFileReader open(Path path) throws IOException {

        try {
            return Codecs.open(new LocalInputFile(path));
        } catch (IOException | RuntimeException e) {
            throw new IOException("the Parquet file is truncated, damaged or encrypted", e);
        }
    }

    @Override
    public Optional<Claim> claim(long sequence, int partition) throws IOException {
        return next(sequence, partition).map(block -> () -> block);
    }

    Optional<RowBlock> next(long sequence, int partition) throws IOException {
        try {
            while (leftInGroup == 0) {
                PageReadStore group = file.readNextRowGroup();
                if (group == null) {
                    close();
                    return Optional.empty();
                }
                leftInGroup = group.getRowCount();
                columns.forEach((place, column) -> readers.put(
                        place,
                        new ColumnReaderImpl(column, group.getPageReader(column), new PrimitiveConverter() {}, null)));
            }
            int rows = (int) Math.min(leftInGroup, FIRST_ROWS << Math.min(sequence, DOUBLINGS));
            Map<Integer, Vector> vectors = new HashMap<>(constants);
            readers.forEach((place, reader) -> vectors.put(place, Vector.read(reader, rows)));
            leftInGroup -= rows;
            row += rows;
            return Optional.of(new RowBlock(sequence, partition, row - rows, rows, vectors));
        } catch (RuntimeException e) {
            // The library reports damaged data with unchecked exceptions of many kinds.
            throw new IOException("cannot read the Parquet data: " + Excerpt.of(String.valueOf(e.getMessage())), e);
        }
    }

    @Override
    public long position() {
        return (long) ((double) row * bytesPerRow);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
