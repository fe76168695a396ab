package io.geosieve.format.points.field;

import io.geosieve.format.points.bytes.Words;

/**
 * Reads the numbers of a column that are written just like its first: the same sign, as many digits on each side of
 * the mark, and the same bytes around them. Coordinates mostly are, and knowing the places halves the work. The results
 * equal those of {@link Decimals}. One thread uses it.
 */
public final class DecimalRun {
    /** A whole number of this many digits is exact in a double, so one division rounds correctly. */
    private static final int MAX_DIGITS = 15;

    private final int[] others;
    private long template;
    private long fixed;
    private long beforeMark;
    private int prefix;
    private int digits;
    private int length;
    private byte terminator;
    private double divisor;

    public DecimalRun(int capacity) {
        others = new int[capacity];
    }

    /**
     * Parses the numbers that are like the first, and moves their cursors to their ends. A negative cursor is passed
     * over. Each line must be readable in words.
     *
     * @param gap how many bytes lie between the first cursor and its number, 0 or 1; negative to parse nothing
     * @return how many rows are left, for {@link #other}
     */
    public int read(byte[] text, int[] cursors, int size, int gap, byte mark, double[] into) {
        if (gap >= 0 && cursors[0] >= 0 && learn(text, cursors[0], gap, mark)) {
            return readAlike(text, cursors, size, into);
        }
        int left = 0;
        for (int row = 0; row < size; row++) {
            others[left] = row;
            left += ~cursors[row] >>> 31;
        }
        return left;
    }

    /** One of the rows that were left. */
    public int other(int index) {
        return others[index];
    }

    private boolean learn(byte[] text, int at, int gap, byte mark) {
        boolean minus = text[at + gap] == '-';
        prefix = gap + (minus ? 1 : 0);
        int point = Numbers.afterDigits(text, at + prefix, text.length);
        boolean marked = text[point] == mark;
        int end = marked ? Numbers.afterDigits(text, point + 1, text.length) : point;
        int whole = point - at - prefix;
        length = end - at;
        digits = length - prefix - (marked ? 1 : 0);
        if (whole == 0 || point - at >= Long.BYTES || digits > MAX_DIGITS || end == point + 1) {
            return false;
        }
        beforeMark = ~(-1L << (8 * whole));
        fixed = ~(-1L << (8 * prefix)) | (marked ? 0xFFL << (8 * (point - at)) : 0);
        template = Words.at(text, at) & fixed;
        terminator = text[end];
        divisor = (minus ? -1.0 : 1.0) * Decimals.TENS[digits - whole];
        return true;
    }

    private int readAlike(byte[] text, int[] cursors, int size, double[] into) {
        int headDigits = Math.min(digits, Long.BYTES);
        int tailDigits = digits - headDigits;
        long tailScale = Decimals.TENS[tailDigits];
        int left = 0;
        for (int row = 0; row < size; row++) {
            int at = cursors[row];
            if (at < 0) {
                continue;
            }
            long word = Words.at(text, at);
            // Taking the bytes after the mark from one place further on closes the gap that it leaves.
            long head = ((word >>> (8 * prefix)) & beforeMark) | (Words.at(text, at + prefix + 1) & ~beforeMark);
            long number = (word & fixed) == template ? Words.number(head, headDigits) : -1;
            if (tailDigits > 0 && number >= 0) {
                long tail = Words.number(Words.at(text, at + prefix + 9), tailDigits);
                number = tail < 0 ? tail : number * tailScale + tail;
            }
            if (number >= 0 && text[at + length] == terminator) {
                into[row] = number / divisor;
                cursors[row] = at + length;
            } else {
                others[left++] = row;
            }
        }
        return left;
    }
}
