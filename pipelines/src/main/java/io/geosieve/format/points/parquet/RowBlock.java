package io.geosieve.format.points.parquet;

import io.geosieve.format.Block;
import java.util.Map;
import java.util.Objects;

/** Some rows of a Parquet file: the vector of each column in use, by its place among the names. */
record RowBlock(long sequence, int partition, long firstRow, int rows, Map<Integer, Vector> vectors) implements Block {
    Vector vector(int column) {
        return Objects.requireNonNull(vectors.get(column));
    }
}
