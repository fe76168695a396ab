package io.geosieve.connector.history;

import io.geosieve.data.Batch;
import io.geosieve.data.Series;
import java.util.Arrays;
import java.util.stream.Stream;

/** Records of a history, with some of its columns. For one thread, unless it is only read. */
public final class Records {
    private final Series[] columns;
    private final int[] present;
    private int size;

    Records(int width, int[] present) {
        this.columns = Stream.generate(Series::new).limit(width).toArray(Series[]::new);
        this.present = present;
    }

    public int size() {
        return size;
    }

    /** Takes the records of a batch that was read for the history. They have no ids yet. */
    public void add(Batch batch) {
        int first = grow(batch.size());
        for (int column : present) {
            Series series = columns[column];
            for (int row = 0; column != HistoryPlan.ID && row < batch.size(); row++) {
                switch (column) {
                    case HistoryPlan.TIME -> series.setTime(first + row, batch.time()[row]);
                    case HistoryPlan.LON -> series.setNumber(first + row, batch.lon()[row]);
                    case HistoryPlan.LAT -> series.setNumber(first + row, batch.lat()[row]);
                    default -> series.copy(first + row, batch.field(column - HistoryPlan.FIRST_FIELD), row);
                }
            }
        }
    }

    Series column(int column) {
        return columns[column];
    }

    int[] present() {
        return present;
    }

    long id(int row) {
        return columns[HistoryPlan.ID].integer(row);
    }

    long time(int row) {
        return columns[HistoryPlan.TIME].integer(row);
    }

    long key(int column, int row) {
        return column == HistoryPlan.NONE ? 0 : IndexKey.of(columns[column], row);
    }

    /** By time, and of equal times the one that was stored later is the newer. */
    int compareAge(int row, Records other, int otherRow) {
        int order = Long.compare(time(row), other.time(otherRow));
        return order != 0 ? order : Long.compare(id(row), other.id(otherRow));
    }

    /** Adds so many rows to be set, and returns the first. */
    int grow(int rows) {
        for (int column : present) {
            columns[column].reserve(size + rows);
        }
        size += rows;
        return size - rows;
    }

    void add(Records source, int row) {
        set(grow(1), source, row);
    }

    void set(int row, Records source, int from) {
        for (int column : present) {
            columns[column].copy(row, source.columns[column], from);
        }
    }

    Records like() {
        return new Records(columns.length, present);
    }

    /** A copy of these rows. */
    Records only(int[] rows) {
        Records copy = like();
        for (int column : present) {
            copy.columns[column].gather(columns[column], rows, rows.length);
        }
        copy.size = rows.length;
        return copy;
    }

    /** The rows by the key of a column, then from old to new. */
    int[] sortedBy(int column) {
        long[] keys = new long[size];
        Arrays.setAll(keys, row -> key(column, row));
        return RowSorter.sorted(
                size, (a, b) -> keys[a] != keys[b] ? Long.compare(keys[a], keys[b]) : compareAge(a, this, b));
    }
}
