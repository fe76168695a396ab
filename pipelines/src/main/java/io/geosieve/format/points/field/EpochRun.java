package io.geosieve.format.points.field;

import io.geosieve.format.points.bytes.Words;

/**
 * Reads the times of a column that are whole seconds or milliseconds and differ from its first in the last eight digits
 * alone. The results equal those of {@link Times}. One thread uses it.
 */
public final class EpochRun {
    private static final long TAILS = 100_000_000;

    private final Times times;
    private final int[] others;
    private long template;
    private long fixed;
    private int headLength;
    private byte terminator;
    private long origin;
    private long millisEach;

    public EpochRun(Times times, int capacity) {
        this.times = times;
        others = new int[capacity];
    }

    /**
     * Parses the times that are like the first, and moves their cursors to their ends. A negative cursor is passed over.
     * Each line must be readable in words.
     *
     * @param gap how many bytes lie between the first cursor and its time, 0 or 1
     * @param end where the first time ends; negative to parse nothing
     * @return how many rows are left, for {@link #other}
     */
    public int read(byte[] text, int[] cursors, int size, int gap, int end, long[] into) {
        boolean alike = end >= 0 && learn(text, cursors[0], gap, end);
        int left = 0;
        for (int row = 0; row < size; row++) {
            int at = cursors[row];
            if (at < 0) {
                continue;
            }
            long tail = alike && (Words.at(text, at) & fixed) == template
                    ? Words.number(Words.at(text, at + headLength), Long.BYTES)
                    : -1;
            if (tail >= 0 && text[at + headLength + Long.BYTES] == terminator) {
                into[row] = origin + tail * millisEach;
                cursors[row] = at + headLength + Long.BYTES;
            } else {
                others[left++] = row;
            }
        }
        return left;
    }

    /** One of the rows that were left. */
    public int other(int index) {
        return others[index];
    }

    private boolean learn(byte[] text, int at, int gap, int end) {
        headLength = end - at - Long.BYTES;
        long head = headLength <= gap || headLength >= Long.BYTES || times.hasPattern()
                ? -1
                : Words.number(Words.at(text, at + gap), headLength - gap);
        if (head < 0 || times.readsEachByItself(head * TAILS)) {
            return false;
        }
        fixed = ~(-1L << (8 * headLength));
        template = Words.at(text, at) & fixed;
        terminator = text[end];
        // Each unit's range is longer than a run, so what holds at both ends holds between them.
        origin = times.count(head * TAILS);
        long last = times.count((head + 1) * TAILS - 1);
        millisEach = last - origin == TAILS - 1 ? 1 : 1000;
        return Times.isTime(origin) && Times.isTime(last) && last - origin == (TAILS - 1) * millisEach;
    }
}
