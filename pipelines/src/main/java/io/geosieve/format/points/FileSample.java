package io.geosieve.format.points;

import io.geosieve.format.points.row.Columns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** The first fields of the columns that are read. */
final class FileSample {
    static final int ROWS = 500;

    private final Map<Integer, List<String>> fields = new HashMap<>();
    private int rows;

    FileSample(Columns columns) {
        for (int column : columns.used()) {
            fields.put(column, new ArrayList<>());
        }
    }

    /** Adds a row, and returns whether more are wanted. */
    boolean add(IntFunction<String> row) {
        fields.forEach((column, texts) -> texts.add(row.apply(column).strip()));
        return ++rows < ROWS;
    }

    List<String> of(int column) {
        return fields.getOrDefault(column, List.of());
    }
}
