package io.geosieve.format.points.json;

import static io.geosieve.format.points.json.JsonValues.UNUSUAL;

import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.row.Columns;

/** Parses a line of well-formed JSON on its bytes, and shows a {@link JsonShape} the values that it passes. */
final class JsonWalker {
    private static final int MAX_DEPTH = 32;

    private final JsonPaths paths;
    private final JsonShape shape;
    private final int[] bounds;

    /** The path of the current value. Of one that is too long to be wanted, only the length is kept. */
    private final byte[] path;

    JsonWalker(JsonPaths paths, JsonShape shape, int[] bounds) {
        this.paths = paths;
        this.shape = shape;
        this.bounds = bounds;
        path = new byte[paths.longest()];
    }

    /** The line break after the record, or {@link JsonValues#UNUSUAL}. */
    int walk(byte[] bytes, int start) {
        int at = afterSpace(bytes, start);
        at = bytes[at] == '{' || bytes[at] == '[' ? members(bytes, at, 0, 1) : UNUSUAL;
        if (at == UNUSUAL) {
            return at;
        }
        at = afterSpace(bytes, at);
        if (!Lines.isBreak(bytes[at])) {
            return UNUSUAL;
        }
        shape.end(bytes, at);
        return at;
    }

    /** Passes over an object or array. The paths of its members start with {@code prefix} bytes of the path. */
    private int members(byte[] bytes, int open, int prefix, int depth) {
        boolean object = bytes[open] == '{';
        char close = object ? '}' : ']';
        int at = afterSpace(bytes, open + 1);
        if (bytes[at] == close) {
            return at + 1;
        }
        for (int index = 0; ; index++) {
            int length;
            if (object) {
                int end = bytes[at] == '"' ? JsonValues.plainText(bytes, at + 1) : UNUSUAL;
                if (end == UNUSUAL || bytes[end] != '"') {
                    return UNUSUAL;
                }
                length = appendKey(prefix, bytes, at + 1, end);
                at = afterSpace(bytes, end + 1);
                if (length == UNUSUAL || bytes[at] != ':') {
                    return UNUSUAL;
                }
                at = afterSpace(bytes, at + 1);
            } else {
                length = appendIndex(prefix, index);
            }
            at = value(bytes, at, length, depth);
            if (at == UNUSUAL) {
                return at;
            }
            at = afterSpace(bytes, at);
            if (bytes[at] != ',') {
                return bytes[at] == close ? at + 1 : UNUSUAL;
            }
            at = afterSpace(bytes, at + 1);
        }
    }

    private int value(byte[] bytes, int at, int length, int depth) {
        int column = paths.column(path, length);
        if (bytes[at] != '{' && bytes[at] != '[') {
            int end = JsonValues.scalar(bytes, at, column, bounds);
            shape.value(bytes, at, end, column);
            return end;
        }
        if (length < path.length) {
            path[length] = '.';
        }
        return column != Columns.NONE || depth == MAX_DEPTH ? UNUSUAL : members(bytes, at, length + 1, depth + 1);
    }

    private int appendKey(int prefix, byte[] bytes, int from, int to) {
        int length = prefix + to - from;
        if (length <= path.length) {
            System.arraycopy(bytes, from, path, prefix, to - from);
        }
        // A key beyond ASCII may be in Windows-1252, and then only decoding it tells whether it is wanted.
        for (int at = from; !paths.isAscii() && at < to; at++) {
            if (bytes[at] < 0 && (bytes[at] & 0xC0) != 0x80 && (bytes[at + 1] & 0xC0) != 0x80) {
                return UNUSUAL;
            }
        }
        return length;
    }

    private int appendIndex(int prefix, int index) {
        int length = prefix + 1;
        for (int rest = index; rest > 9; rest /= 10) {
            length++;
        }
        for (int at = length - 1, rest = index; length <= path.length && at >= prefix; at--, rest /= 10) {
            path[at] = (byte) ('0' + rest % 10);
        }
        return length;
    }

    private static int afterSpace(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] == ' ' || bytes[at] == '\t') {
            at++;
        }
        return at;
    }
}
