package io.geosieve.operator.over;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.expr.Expr;
import io.geosieve.state.SavedState;
import java.util.Arrays;

/**
 * The rows of one partition in their order, and the functions that run over them. A row's position counts from the
 * partition's first row, even when that has been dropped.
 */
final class Partition {
    /** A series or a function, with its arrays but without their content. */
    private static final int BYTES_PER_PART = 120;

    private final RowLayout layout;
    private final Series[] columns;
    private final WindowFunction[] functions;
    private long dropped;
    private long size;
    private long next;

    /** The columns hold its first rows. */
    Partition(RowLayout layout, Series[] columns, int rows) {
        this.layout = layout;
        this.columns = columns;
        size = rows;
        functions = new WindowFunction[layout.node.calls().size()];
        Arrays.setAll(functions, call -> WindowFunction.of(layout.node.calls().get(call), this));
    }

    /** Reads what {@link #save} wrote. */
    static Partition restore(RowLayout layout, SavedState.Reader in) {
        RowBatch kept = RowBatch.of(in.bytes());
        Partition partition = new Partition(layout, kept.columns(), kept.size());
        long[] positions = in.numbers(2);
        partition.dropped = positions[0];
        partition.size += positions[0];
        partition.next = positions[1];
        for (WindowFunction function : partition.functions) {
            function.restore(in);
        }
        return partition;
    }

    void save(SavedState.Writer out) {
        out.bytes(new RowBatch(row(size), columns).toBytes());
        out.numbers(dropped, next);
        for (WindowFunction function : functions) {
            function.save(out);
        }
    }

    /** How many rows it has had. */
    long size() {
        return size;
    }

    /** The position of the first row that has not been given. */
    long next() {
        return next;
    }

    Series[] columns() {
        return columns;
    }

    Series column(Expr cell) {
        return columns[layout.cells.indexOf(cell)];
    }

    /** Where the columns have a position. */
    int row(long position) {
        return (int) (position - dropped);
    }

    /** See {@link RowLayout#compareToRange}. */
    int compareToRange(long position, long current, double offset) {
        return layout.compareToRange(columns, row(position), row(current), offset);
    }

    /** Adds a row at the end, unless it belongs before the last one. Tells whether it did. */
    boolean append(Series[] source, int from) {
        if (size > 0 && layout.comparator.compare(source, from, columns, row(size - 1)) < 0) {
            return false;
        }
        int row = row(size++);
        for (int column = 0; column < columns.length; column++) {
            columns[column].reserve(row + 1).copy(row, source[column], from);
        }
        return true;
    }

    /** Writes the next rows into a batch: the columns that are passed on, then the functions' values. */
    void give(int count, Series[] out, int at) {
        int passed = out.length - functions.length;
        int first = row(next);
        for (int column = 0; column < passed; column++) {
            out[column].copy(at, columns[column], first, count);
        }
        for (int call = 0; call < functions.length; call++) {
            functions[call].compute(next, count, out[passed + call], at);
        }
        next += count;
    }

    /** Drops the rows that nothing needs any more, once they are half of all, so that moving the others stays cheap. */
    void trim() {
        long needed = Math.min(next, size - 1);
        for (WindowFunction function : functions) {
            needed = Math.min(needed, function.firstNeeded(next));
        }
        if (needed - dropped >= size - needed) {
            for (Series column : columns) {
                for (long position = needed; position < size; position++) {
                    column.copy((int) (position - needed), column, row(position));
                }
            }
            dropped = needed;
        }
    }

    /** About what it takes of the heap. Its arrays may be half empty. */
    long bytes(long bytesPerRow) {
        long bytes = (long) BYTES_PER_PART * (1 + columns.length + functions.length) + 2 * bytesPerRow * row(size);
        for (WindowFunction function : functions) {
            bytes += function.bytes();
        }
        return bytes;
    }
}
