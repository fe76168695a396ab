package io.geosieve.format.points.json;

import io.geosieve.format.points.bytes.BulkStream;
import io.geosieve.format.points.bytes.Limits;
import io.geosieve.format.points.bytes.Lines;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/**
 * Turns the elements of a JSON array, or a run of objects over many lines, into JSON Lines. Each of the document's own
 * line breaks becomes a {@link #LINE_MARK}, which is white space to JSON and lets rejects keep their true lines.
 */
public final class JsonDocumentStream extends BulkStream {
    /** For {@code wrappers}: the records are in no array. */
    public static final int NO_ARRAY = -1;

    static final byte LINE_MARK = '\t';

    private final int wrappers;
    private final Consumer<String> afterRecords;
    private final byte[] input = new byte[32 << 10];
    private final byte[] output = new byte[2 * input.length + 1];
    private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
    private int next;
    private int size;
    private int depth;
    private byte previous;
    private boolean inString;
    private boolean escaped;
    private boolean loose;
    private boolean closed;

    /**
     * Reads from the first record on.
     *
     * @param wrappers how many objects lie around the array
     * @param afterRecords takes what those objects hold after the array, as a document of its own
     */
    public JsonDocumentStream(InputStream in, int wrappers, Consumer<String> afterRecords) {
        super(in);
        this.wrappers = wrappers;
        this.afterRecords = afterRecords;
    }

    @Override
    protected int produce(byte[] into, int at, int length) throws IOException {
        if (next == size) {
            int read = in.read(input);
            if (read < 0) {
                checkEnd();
                return -1;
            }
            next = 0;
            size = 0;
            convert(read);
        }
        int count = Math.min(length, size - next);
        System.arraycopy(output, next, into, at, count);
        next += count;
        return count;
    }

    private void convert(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            byte b = input[i];
            if (closed && wrappers == 0 && b == '[' && tail.size() == 0) {
                closed = false;
            } else if (closed && (tail.size() > 0 || (b & 0xFF) > ' ')) {
                tail.write(b);
            } else if (Lines.isBreak(b)) {
                lineBreak(b);
            } else if (inString) {
                inString = escaped || b != '"';
                escaped = !escaped && b == '\\';
                output[size++] = b == LINE_MARK ? (byte) ' ' : b;
            } else if (b != ' ' && b != '\t') {
                structure(b);
            } else if (previous != ' ' && previous != '\t' && !Lines.isBreak(previous)) {
                output[size++] = ' ';
            }
            previous = b;
        }
        if (tail.size() > Limits.RECORD_BYTES) {
            throw brokenEnd();
        }
    }

    private void lineBreak(byte b) {
        // No string goes on past its line, so one lost quote does not turn the rest inside out.
        inString = false;
        escaped = false;
        endLoose();
        if (b != '\n' || previous != '\r') {
            output[size++] = LINE_MARK;
        }
    }

    private void structure(byte b) {
        if (b == '{' || b == '[') {
            endLoose();
            depth++;
        } else if (depth == 0 && (b == ',' || (b == ']' && wrappers != NO_ARRAY))) {
            endLoose();
            closed = b == ']';
            return;
        } else if (depth > 0 && (b == '}' || b == ']') && --depth == 0) {
            output[size++] = b;
            output[size++] = '\n';
            return;
        }
        inString = b == '"';
        loose = depth == 0;
        output[size++] = b;
    }

    /** What is neither object nor array gets a line of its own, to be rejected there. */
    private void endLoose() {
        if (loose) {
            output[size++] = '\n';
            loose = false;
        }
    }

    private void checkEnd() throws IOException {
        if (depth > 0 || (wrappers != NO_ARRAY && !closed)) {
            throw new EOFException("the JSON ends before all its brackets are closed. The file is truncated or broken");
        }
        String rest = tail.toString(StandardCharsets.UTF_8);
        if (wrappers > 0) {
            String whole = "{\"\":".repeat(wrappers) + "0" + rest;
            if (JsonFields.visit(whole, 0, (path, text) -> {}) != null) {
                throw brokenEnd();
            }
            afterRecords.accept(whole);
        } else if (!rest.isBlank()) {
            throw brokenEnd();
        }
    }

    private static IOException brokenEnd() {
        return new IOException(
                "the JSON is broken or goes on after its array of records. Give each document as a file of its own");
    }
}
