package io.geosieve.expr;

import io.geosieve.data.Series;

/** Operators on two numbers. The result is an integer where both are and it is one too, within 64 bits. */
final class Arithmetic implements Kernel {

    private final Operation operator;

    Arithmetic(Operation operator) {
        this.operator = operator;
    }

    @Override
    public void apply(Series[] in, Series out, int rows) {
        Series left = in[0];
        Series right = in[1];
        for (int row = 0; row < rows; row++) {
            if (!(left.isInteger(row)
                    && right.isInteger(row)
                    && ofIntegers(left.integer(row), right.integer(row), out, row))) {
                out.setNumber(row, ofDoubles(operator, left.number(row), right.number(row)));
            }
        }
    }

    /** Returns whether the result is exact. */
    private boolean ofIntegers(long a, long b, Series out, int row) {
        long result = switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> b == 0 ? 0 : a / b;
            default -> b == 0 ? 0 : a % b;
        };
        out.setInteger(row, result);
        return switch (operator) {
            case ADD -> ((a ^ result) & (b ^ result)) >= 0;
            case SUBTRACT -> ((a ^ b) & (a ^ result)) >= 0;
            case MULTIPLY -> Math.multiplyHigh(a, b) == result >> 63;
            case DIVIDE -> b != 0 && result * b == a && !(a == Long.MIN_VALUE && b == -1);
            default -> b != 0;
        };
    }

    static double ofDoubles(Operation operator, double a, double b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            default -> a % b;
        };
    }
}
