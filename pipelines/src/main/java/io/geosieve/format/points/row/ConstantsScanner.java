package io.geosieve.format.points.row;

import io.geosieve.format.points.bytes.Span;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Adds the same fields to the end of each record that another scanner finds. All fields of a record must lie in one
 * array, so the record's own are copied behind the constants, a record at a time.
 */
public final class ConstantsScanner extends RecordScanner {
    /** Parsers read whole words, also past the end of a field. */
    private static final int SLACK = 2 * Long.BYTES;

    private final RecordScanner records;
    private final int[] used;
    private final int constantsEnd;
    private byte[] fields = new byte[0];

    /** The constants are the columns after those that {@code records} finds. */
    public ConstantsScanner(RecordScanner records, Columns own, List<String> constants) {
        super(own.names().size() + constants.size());
        this.records = records;
        used = own.used();
        int column = own.names().size();
        int end = 0;
        for (String constant : constants) {
            byte[] text = constant.getBytes(StandardCharsets.UTF_8);
            end = put(column++, text, 0, text.length, end);
        }
        constantsEnd = end;
    }

    @Override
    public void begin(Span span) {
        super.begin(span);
        records.begin(span);
    }

    @Override
    public int scan(int at) {
        int next = records.scan(at);
        fault = records.fault;
        int end = constantsEnd;
        for (int i = 0; i < used.length && (fault == null || fault.effect() != Fault.Effect.REJECT); i++) {
            end = put(used[i], records.text(), records.bounds[2 * used[i]], records.bounds[2 * used[i] + 1], end);
        }
        return next;
    }

    /** Copies a field with the byte before it, which tells whether it was in quotes. Returns the copy's end. */
    private int put(int column, byte[] text, int from, int until, int at) {
        int end = at + 1 + until - from;
        if (end + SLACK > fields.length) {
            fields = Arrays.copyOf(fields, 2 * (end + SLACK));
        }
        fields[at] = from > 0 ? text[from - 1] : 0;
        System.arraycopy(text, from, fields, at + 1, until - from);
        bounds[2 * column] = at + 1;
        bounds[2 * column + 1] = end;
        return end;
    }

    @Override
    public byte[] text() {
        return fields;
    }

    @Override
    public void read(UsualRows rows) {
        Arrays.fill(rows.cursors(), UsualRows.MISS);
    }

    @Override
    public int end(int at) {
        return records.end(at);
    }

    @Override
    public boolean isBlank(int at) {
        return records.isBlank(at);
    }

    @Override
    public boolean hasQuotes() {
        return records.hasQuotes();
    }

    @Override
    public int separator() {
        return records.separator();
    }

    @Override
    public Fault explain(Fault reason) {
        return records.explain(reason);
    }

    @Override
    public boolean isOneLineEach() {
        return records.isOneLineEach();
    }

    @Override
    public int lines(int from, int end) {
        return records.lines(from, end);
    }

    @Override
    public int leadingLines(int at) {
        return records.leadingLines(at);
    }
}
