package io.geosieve.format.points;

import io.geosieve.error.InputException;
import io.geosieve.format.points.bytes.Limits;
import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.PeekStream;
import io.geosieve.format.points.bytes.Span;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The start of a text, on which its format is detected.
 *
 * @param from the first byte after any byte order mark
 * @param whole whether this is all of the text
 */
record Head(byte[] bytes, int from, boolean whole) {
    private static final int SIZE = 256 << 10;
    private static final int ENOUGH_LINES = 3;

    static Head of(String name, PeekStream text) throws IOException {
        for (int size = SIZE; ; size *= 4) {
            byte[] bytes = text.peek(size);
            Head head = of(bytes, bytes.length < size);
            if (head.whole || head.hasLines(ENOUGH_LINES) || (head.isJson() && size > SIZE)) {
                return head;
            }
            if (size >= Limits.RECORD_BYTES) {
                if (!head.hasLines(1)) {
                    throw Limits.recordTooLong(name);
                }
                return head;
            }
        }
    }

    static Head of(byte[] bytes, boolean whole) {
        int from = 0;
        while (from + 3 <= bytes.length
                && bytes[from] == (byte) 0xEF
                && bytes[from + 1] == (byte) 0xBB
                && bytes[from + 2] == (byte) 0xBF) {
            from += 3;
        }
        return new Head(bytes, from, whole);
    }

    /** As much of a pipe as may be held in memory, given its usual head. */
    static Head longest(PeekStream text, Head usual) throws IOException {
        byte[] bytes = text.peek(Limits.RECORD_BYTES);
        return new Head(bytes, usual.from(), bytes.length < Limits.RECORD_BYTES);
    }

    private boolean hasLines(int count) {
        int at = from;
        for (int line = 0; line < count; line++) {
            at = Lines.after(bytes, Lines.end(bytes, at, bytes.length), bytes.length);
        }
        return at < bytes.length;
    }

    /** The end of the last complete line. */
    int to() {
        int to = bytes.length;
        while (!whole && to > from && !Lines.isBreak(bytes[to - 1])) {
            to--;
        }
        return to;
    }

    /** The complete records from {@code start} on, as lines. */
    Span records(int start, @Nullable UnaryOperator<InputStream> rewrite) {
        if (rewrite == null) {
            return new Span(bytes, start, Math.max(start, to()), 0, 0, 0);
        }
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        boolean complete = true;
        try {
            rewrite.apply(new ByteArrayInputStream(bytes, start, bytes.length - start))
                    .transferTo(lines);
        } catch (IOException | InputException e) {
            // A head may end anywhere. If the whole text does too, reading it will say so.
            complete = false;
        }
        return new Head(lines.toByteArray(), 0, complete).records(0, null);
    }

    /** The first byte from {@code start} that is not white space, or the length. */
    int firstVisible(int start) {
        int at = start;
        while (at < bytes.length && (bytes[at] & 0xFF) <= ' ') {
            at++;
        }
        return at;
    }

    boolean isEmpty() {
        return whole && firstVisible(from) == bytes.length;
    }

    boolean isJson() {
        return startsJson(firstVisible(from));
    }

    /** Whether an object, or an array of records, starts here: a header such as [id],[lon] does not. */
    boolean startsJson(int at) {
        int next = firstVisible(at + 1);
        if (next >= bytes.length) {
            return false;
        }
        return bytes[at] == '{'
                ? bytes[next] == '"' || bytes[next] == '}'
                : bytes[at] == '[' && "{[]".indexOf(bytes[next]) >= 0;
    }
}
