package io.geosieve.expr;

import static io.geosieve.data.ValueType.ANY;
import static io.geosieve.data.ValueType.BOOLEAN;
import static io.geosieve.expr.ScalarFunction.ofBatch;

import io.geosieve.data.Series;
import java.util.List;

/** The functions that compare values of any type, and give NULL a meaning of its own. */
final class ChoiceFunctions {
    static final List<ScalarFunction> ALL = List.of(
            ofBatch("GREATEST", List.of(ANY), ANY, extreme(1)).repeating(),
            ofBatch("LEAST", List.of(ANY), ANY, extreme(-1)).repeating(),
            ofBatch("NULLIF", List.of(ANY, ANY), ANY, ChoiceFunctions::nullIf),
            ofBatch("IS DISTINCT FROM", List.of(ANY, ANY), BOOLEAN, ChoiceFunctions::distinct));

    private ChoiceFunctions() {}

    /** It passes over NULL. */
    private static Kernel extreme(int sign) {
        return (in, out, rows) -> {
            for (int row = 0; row < rows; row++) {
                Series best = in[0];
                for (Series next : in) {
                    if (best.isNull(row) || (!next.isNull(row) && sign * next.compare(row, best, row) > 0)) {
                        best = next;
                    }
                }
                out.copy(row, best, row);
            }
        };
    }

    private static void nullIf(Series[] in, Series out, int rows) {
        for (int row = 0; row < rows; row++) {
            if (in[0].same(row, in[1], row)) {
                out.setNull(row);
            } else {
                out.copy(row, in[0], row);
            }
        }
    }

    private static void distinct(Series[] in, Series out, int rows) {
        for (int row = 0; row < rows; row++) {
            out.setBoolean(row, !in[0].same(row, in[1], row));
        }
    }
}
