package io.geosieve.expr;

import io.geosieve.data.Series;
import java.util.List;

/** Comparisons and choices, in which NULL means unknown. */
final class Logic {
    private Logic() {}

    static Kernel comparison(Operation operator) {
        int below = operator == Operation.LESS ? 0 : 1;
        return (in, out, rows) -> {
            Series left = in[0];
            Series right = in[1];
            for (int row = 0; row < rows; row++) {
                if (left.isNull(row) || right.isNull(row)) {
                    out.setNull(row);
                } else {
                    out.setBoolean(
                            row,
                            operator == Operation.EQUAL
                                    ? left.same(row, right, row)
                                    : left.compare(row, right, row) < below);
                }
            }
        };
    }

    /** One argument with the deciding value decides: true for OR, false for AND. */
    static Kernel junction(boolean deciding) {
        return (in, out, rows) -> {
            for (int row = 0; row < rows; row++) {
                boolean unknown = false;
                boolean decided = false;
                for (Series argument : in) {
                    unknown |= argument.isNull(row);
                    decided |= !argument.isNull(row) && argument.isTrue(row) == deciding;
                }
                if (unknown && !decided) {
                    out.setNull(row);
                } else {
                    out.setBoolean(row, decided == deciding);
                }
            }
        };
    }

    static void isNull(Series[] in, Series out, int rows) {
        for (int row = 0; row < rows; row++) {
            out.setBoolean(row, in[0].isNull(row));
        }
    }

    static Kernel in(List<Expr.Constant> choices) {
        Tuples known = new Tuples(1);
        Series[] choice = {new Series().reserve(1)};
        for (Expr.Constant constant : choices) {
            choice[0].set(0, constant.value());
            known.number(choice, 0);
        }
        boolean hasNull = choices.stream().anyMatch(constant -> constant.value() == null);
        return (in, out, rows) -> {
            for (int row = 0; row < rows; row++) {
                boolean found = known.find(in, row) >= 0;
                if (in[0].isNull(row) || (hasNull && !found)) {
                    out.setNull(row);
                } else {
                    out.setBoolean(row, found);
                }
            }
        };
    }

    static void firstTrue(Series[] in, Series out, int rows) {
        int otherwise = in.length - 1;
        for (int row = 0; row < rows; row++) {
            int at = 0;
            while (at < otherwise && !in[at].isTrue(row)) {
                at += 2;
            }
            out.copy(row, in[Math.min(at + 1, otherwise)], row);
        }
    }

    static void firstPresent(Series[] in, Series out, int rows) {
        for (int row = 0; row < rows; row++) {
            int at = 0;
            while (at < in.length - 1 && in[at].isNull(row)) {
                at++;
            }
            out.copy(row, in[at], row);
        }
    }
}
