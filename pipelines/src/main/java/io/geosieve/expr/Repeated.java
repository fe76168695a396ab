package io.geosieve.expr;

import io.geosieve.data.Series;
import org.jspecify.annotations.Nullable;

/** The same value in every row. */
final class Repeated implements Evaluator {
    private final @Nullable Object value;
    private final Series out = new Series();
    private int filled;

    Repeated(@Nullable Object value) {
        this.value = value;
    }

    @Override
    public Series evaluate(int rows) {
        for (out.reserve(rows); filled < rows; filled++) {
            out.set(filled, value);
        }
        return out;
    }
}
