package io.geosieve.format.points.json;

import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.points.row.Fault;
import io.geosieve.format.points.row.RecordScanner;
import io.geosieve.format.points.row.UsualRows;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Finds the fields of JSON Lines, in the cheapest of three ways that fits: by the {@link JsonShape} of an earlier
 * record, with the {@link JsonWalker}, or through {@link JsonFields}. Of two equal keys the last counts.
 */
public final class JsonScanner extends RecordScanner {
    /** Where every record has another shape, learning each would be wasted. */
    private static final int MISSES_TO_RELEARN = 8;

    private final JsonPaths paths;
    private final JsonShape shape;
    private final JsonWalker walker;
    private final boolean document;
    private byte[] rewritten = new byte[256];
    private int rewrittenSize;
    private boolean isRewritten;
    private byte[] lastLine = new byte[0];
    private int misses;

    /** With {@code document}, the lines come from a {@link JsonDocumentStream}. */
    public JsonScanner(Columns columns, boolean document) {
        super(columns.names().size());
        this.document = document;
        paths = new JsonPaths(columns);
        shape = new JsonShape(columns.used());
        walker = new JsonWalker(paths, shape, bounds);
    }

    @Override
    public void read(UsualRows rows) {
        shape.read(bytes, rows);
    }

    @Override
    public int scan(int at) {
        fault = null;
        isRewritten = false;
        int end = at < safeEnd ? onBytes(bytes, at) : nearArrayEnd(at);
        return Lines.after(bytes, end == JsonValues.UNUSUAL ? withJackson(at) : end, to);
    }

    private int onBytes(byte[] text, int at) {
        paths.clear(bounds);
        int end = shape.match(text, at, bounds);
        return end == JsonValues.UNUSUAL ? walk(text, at) : end;
    }

    private int walk(byte[] text, int at) {
        if (misses++ % MISSES_TO_RELEARN == 0) {
            shape.begin(at);
        }
        paths.clear(bounds);
        int end = walker.walk(text, at);
        shape.stopLearning();
        return end;
    }

    /** A message of a stream is often one record that fills its array, so a padded copy is scanned in its place. */
    private int nearArrayEnd(int at) {
        int end = end(at);
        if (lastLine.length < end - at + 2 * Long.BYTES) {
            lastLine = new byte[2 * (end - at + Long.BYTES)];
        }
        System.arraycopy(bytes, at, lastLine, 0, end - at);
        lastLine[end - at] = '\n';
        if (onBytes(lastLine, 0) == JsonValues.UNUSUAL) {
            return JsonValues.UNUSUAL;
        }
        paths.shift(bounds, at);
        return end;
    }

    private int withJackson(int at) {
        int end = end(at);
        paths.clear(bounds);
        isRewritten = true;
        rewrittenSize = 0;
        fault = isBlank(at)
                ? Fault.BAD_JSON
                : JsonFields.visit(Lines.text(bytes, at, end), paths.longest(), this::keep);
        return end;
    }

    private void keep(String path, String value, boolean string) {
        byte[] key = path.getBytes(StandardCharsets.UTF_8);
        int column = paths.column(key, key.length);
        if (column != Columns.NONE) {
            byte[] text = value.getBytes(StandardCharsets.UTF_8);
            if (rewrittenSize + text.length >= rewritten.length) {
                rewritten = Arrays.copyOf(rewritten, 2 * (rewrittenSize + text.length));
            }
            // As in the record itself, the byte before a value tells a string from a number.
            rewritten[rewrittenSize++] = (byte) (string ? '"' : ':');
            System.arraycopy(text, 0, rewritten, rewrittenSize, text.length);
            bounds[2 * column] = rewrittenSize;
            rewrittenSize += text.length;
            bounds[2 * column + 1] = rewrittenSize;
        }
    }

    @Override
    public byte[] text() {
        return isRewritten ? rewritten : bytes;
    }

    @Override
    public int end(int at) {
        return Lines.end(bytes, at, to);
    }

    @Override
    public boolean isBlank(int start) {
        int at = afterSpace(start);
        return at == to || Lines.isBreak(bytes[at]);
    }

    private int afterSpace(int start) {
        int at = start;
        while (at < to && (bytes[at] == ' ' || bytes[at] == '\t')) {
            at++;
        }
        return at;
    }

    @Override
    public boolean hasQuotes() {
        return false;
    }

    @Override
    public boolean isOneLineEach() {
        return !document;
    }

    @Override
    public int lines(int from, int end) {
        if (!document) {
            return super.lines(from, end);
        }
        int lines = 0;
        for (int at = from; at < end; at++) {
            lines += bytes[at] == JsonDocumentStream.LINE_MARK ? 1 : 0;
        }
        return lines;
    }

    @Override
    public int leadingLines(int at) {
        return lines(at, afterSpace(at));
    }
}
