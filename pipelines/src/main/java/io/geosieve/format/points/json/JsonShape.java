package io.geosieve.format.points.json;

import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Words;
import io.geosieve.format.points.field.DecimalRun;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.points.row.UsualRows;
import java.util.Arrays;

/**
 * The text between the values of a record. One program wrote all the records, so the next nearly always has the same,
 * and comparing a few words then stands for parsing its keys and structure.
 */
final class JsonShape {
    private static final int MAX_VALUES = 256;
    private static final int MAX_WORDS = 1024;

    // Piece i is the text before value i; the last piece closes the record.
    private final int[] lengths = new int[MAX_VALUES + 1];
    private final int[] firstWords = new int[MAX_VALUES + 1];
    private final int[] columns = new int[MAX_VALUES + 1];
    private final long[] words = new long[MAX_WORDS];
    private final long[] masks = new long[MAX_WORDS];
    private final DecimalRun run = new DecimalRun(UsualRows.CAPACITY);
    private final int[] used;
    private final int[] absent;
    private int absentCount;
    private int pieces;
    private int wordCount;
    private int learned;
    private boolean learning;
    private boolean known;

    JsonShape(int[] used) {
        this.used = used;
        absent = new int[used.length];
    }

    /** Forgets the shape, to learn that of the record at {@code start}. */
    void begin(int start) {
        pieces = 0;
        wordCount = 0;
        learned = start;
        learning = true;
        known = false;
    }

    void value(byte[] bytes, int from, int to, int column) {
        learning = learning && to != JsonValues.UNUSUAL && pieces < MAX_VALUES && piece(bytes, from, column);
        learned = to;
    }

    void end(byte[] bytes, int end) {
        if (!learning || !piece(bytes, end, Columns.NONE)) {
            return;
        }
        known = true;
        absentCount = 0;
        for (int column : used) {
            int piece = 0;
            while (piece < pieces && columns[piece] != column) {
                piece++;
            }
            if (piece == pieces) {
                absent[absentCount++] = column;
            }
        }
    }

    void stopLearning() {
        learning = false;
    }

    private boolean piece(byte[] bytes, int to, int column) {
        if (wordCount + (to - learned + 7) / 8 > MAX_WORDS) {
            return false;
        }
        firstWords[pieces] = wordCount;
        for (int at = learned; at < to; at += 8) {
            masks[wordCount] = to - at >= 8 ? -1L : ~(-1L << (8 * (to - at)));
            words[wordCount++] = Words.at(bytes, at);
        }
        lengths[pieces] = to - learned;
        columns[pieces++] = column;
        return true;
    }

    /** The line break after the record if it has this shape, else {@link JsonValues#UNUSUAL}. */
    int match(byte[] bytes, int start, int[] bounds) {
        int at = known ? afterPiece(bytes, start, 0) : JsonValues.UNUSUAL;
        for (int piece = 1; piece < pieces && at >= 0; piece++) {
            at = JsonValues.scalar(bytes, at, columns[piece - 1], bounds);
            at = at < 0 ? at : afterPiece(bytes, at, piece);
        }
        return at >= 0 && Lines.isBreak(bytes[at]) ? at : JsonValues.UNUSUAL;
    }

    /** Parses the records that have this shape, a value at a time. The others miss. */
    void read(byte[] bytes, UsualRows rows) {
        int[] cursors = rows.cursors();
        if (!known) {
            Arrays.fill(cursors, 0, rows.size(), UsualRows.MISS);
            return;
        }
        for (int i = 0; i < absentCount; i++) {
            rows.clear(absent[i]);
        }
        for (int piece = 0; piece < pieces - 1; piece++) {
            passPiece(bytes, cursors, rows.size(), piece);
            JsonValues.read(bytes, columns[piece], rows, run);
        }
        passPiece(bytes, cursors, rows.size(), pieces - 1);
        for (int row = 0; row < rows.size(); row++) {
            if (cursors[row] != UsualRows.MISS && !Lines.isBreak(bytes[cursors[row]])) {
                cursors[row] = UsualRows.MISS;
            }
        }
    }

    private void passPiece(byte[] bytes, int[] cursors, int size, int piece) {
        int length = lengths[piece];
        long word = words[firstWords[piece]];
        long mask = masks[firstWords[piece]];
        // The piece's last eight bytes, which with the first eight cover most keys.
        int tail = Math.max(0, length - Long.BYTES);
        long last = tail == 0 || tail > Long.BYTES ? 0 : lastWord(firstWords[piece], tail);
        for (int row = 0; row < size; row++) {
            int at = cursors[row];
            if (at == UsualRows.MISS || ((Words.at(bytes, at) ^ word) & mask) != 0) {
                cursors[row] = UsualRows.MISS;
            } else if (tail > Long.BYTES) {
                cursors[row] = afterPiece(bytes, at, piece);
            } else {
                cursors[row] = tail == 0 || Words.at(bytes, at + tail) == last ? at + length : UsualRows.MISS;
            }
        }
    }

    private long lastWord(int first, int tail) {
        return tail == Long.BYTES
                ? words[first + 1]
                : words[first] >>> (8 * tail) | words[first + 1] << (64 - 8 * tail);
    }

    private int afterPiece(byte[] bytes, int start, int piece) {
        int word = firstWords[piece];
        int end = start + lengths[piece];
        int at = start;
        while (((Words.at(bytes, at) ^ words[word]) & masks[word]) == 0) {
            at += 8;
            if (at >= end) {
                return end;
            }
            word++;
        }
        return JsonValues.UNUSUAL;
    }
}
