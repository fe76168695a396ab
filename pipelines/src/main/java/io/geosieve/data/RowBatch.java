package io.geosieve.data;

import io.geosieve.model.Encodable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as columns that nobody changes any more, so that they can pass to another thread. */
public record RowBatch(int size, Series[] columns) implements Encodable {
    /** Takes what {@link Partial#rows} holds. */
    public static RowBatch of(Encodable rows) {
        return rows instanceof RowBatch batch ? batch : of(rows.toBytes());
    }

    public static RowBatch of(byte[] bytes) {
        if (bytes.length == 0) {
            return new RowBatch(0, new Series[0]);
        }
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            RowBatch batch = new RowBatch(in.readInt(), new Series[in.readInt()]);
            for (int column = 0; column < batch.columns.length; column++) {
                batch.columns[column] = Series.read(in, batch.size);
            }
            return batch;
        } catch (IOException e) {
            throw new IllegalArgumentException("the rows are cut short", e);
        }
    }

    /** One row, from its cells. */
    public static RowBatch ofRow(List<@Nullable Object> cells) {
        Builder row = new Builder(cells.size());
        row.add(cells);
        return row.take();
    }

    /** About how much of the heap the first rows of these columns take. */
    public static long bytes(Series[] columns, int rows) {
        long bytes = 0;
        for (Series column : columns) {
            bytes += (long) Series.BYTES_PER_ROW * rows + column.contentBytes(rows);
        }
        return bytes;
    }

    /** Saved state holds these bytes too, so every later release must read them. */
    @Override
    public byte[] toBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(size);
            out.writeInt(columns.length);
            for (Series column : columns) {
                column.write(out, size);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Collects rows. For one thread. */
    public static final class Builder {
        private Series[] columns;
        private int size;

        public Builder(int width) {
            columns = empty(width);
        }

        public int size() {
            return size;
        }

        /** The rows so far. */
        public Series[] columns() {
            return columns;
        }

        /** Takes as many of the first cells as it has columns. */
        public void add(List<@Nullable Object> cells) {
            for (int column = 0; column < columns.length; column++) {
                columns[column].reserve(size + 1).set(size, cells.get(column));
            }
            size++;
        }

        /** Adds the source's rows from one up to another. */
        public void add(Series[] source, int from, int to) {
            for (int column = 0; column < columns.length; column++) {
                columns[column].reserve(size + to - from).copy(size, source[column], from, to - from);
            }
            size += to - from;
        }

        /** Adds the source's rows that a stretch of the list names. */
        public void add(Series[] source, int[] rows, int from, int to) {
            for (int column = 0; column < columns.length; column++) {
                columns[column].reserve(size + to - from).copy(size, source[column], rows, from, to);
            }
            size += to - from;
        }

        /** Hands over the rows, and starts afresh. */
        public RowBatch take() {
            RowBatch batch = new RowBatch(size, columns);
            columns = empty(columns.length);
            size = 0;
            return batch;
        }

        private static Series[] empty(int width) {
            Series[] columns = new Series[width];
            Arrays.setAll(columns, column -> new Series());
            return columns;
        }
    }
}
