package io.geosieve.connector.history;

import io.geosieve.data.Series;

/**
 * The number by which files are sorted and records are found. An integer is its own key, also when it is written as
 * text, such as 017 or 17.0; any other text is hashed. Keys are stored, so this must never change.
 */
final class IndexKey {
    private static final long OF_NULL = Long.MIN_VALUE;
    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private IndexKey() {}

    static long of(Series values, int row) {
        if (values.isText(row)) {
            return of(values.text(row));
        }
        if (values.isNumber(row) && !values.isInteger(row)) {
            double number = values.number(row);
            return number == Math.rint(number) ? (long) number : Double.doubleToLongBits(number);
        }
        return values.isNull(row) ? OF_NULL : values.integer(row);
    }

    /** Of a Long or a String. */
    static long ofConstant(Object value) {
        return value instanceof Long integer ? integer : of((String) value);
    }

    private static long of(String text) {
        int first = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        int at = first;
        long number = 0;
        for (; at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9'; at++) {
            number = 10 * number + (text.charAt(at) - '0');
        }
        if (at > first && (at == text.length() || isZeroFraction(text, at))) {
            return text.charAt(0) == '-' ? -number : number;
        }
        long hash = FNV_BASIS;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * FNV_PRIME;
        }
        return hash;
    }

    private static boolean isZeroFraction(String text, int at) {
        return text.charAt(at) == '.' && text.chars().skip(at + 1L).allMatch(digit -> digit == '0');
    }
}
