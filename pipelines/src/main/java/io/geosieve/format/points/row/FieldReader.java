package io.geosieve.format.points.row;

import io.geosieve.data.Batch;
import io.geosieve.data.Series;
import io.geosieve.format.points.field.FieldDecoder;
import java.util.BitSet;
import java.util.stream.Stream;

/**
 * Reads the columns that a query needs in types of their own. Of a usual record it only notes the bounds, by its mark, so
 * that one that is not kept costs no decoding.
 */
final class FieldReader {
    private final boolean csv;
    private final int[] columns;
    private final FieldDecoder[] decoders;
    private final Series[] decoded;
    private final int[][] starts;
    private final int[][] ends;
    /** The marks of the records that were decoded at once, since a scanner may overwrite their text. */
    private final BitSet scanned = new BitSet();

    private final BitSet unreadable = new BitSet();

    FieldReader(RecordLayout layout, boolean csv) {
        this.csv = csv;
        columns = layout.columns().fields().stream().mapToInt(column -> column).toArray();
        decoders = layout.fields().stream()
                .map(style -> new FieldDecoder(style, csv))
                .toArray(FieldDecoder[]::new);
        decoded = Stream.generate(Series::new).limit(columns.length).toArray(Series[]::new);
        starts = new int[columns.length][0];
        ends = new int[columns.length][0];
    }

    void begin(int capacity) {
        unreadable.clear();
        scanned.clear();
        for (int field = 0; field < columns.length; field++) {
            if (starts[field].length < capacity) {
                decoded[field].reserve(capacity);
                starts[field] = new int[capacity];
                ends[field] = new int[capacity];
            }
        }
    }

    /** Takes the fields of a record that a scanner has found. */
    void decode(byte[] text, int[] bounds, int mark) {
        scanned.set(mark);
        for (int field = 0; field < columns.length; field++) {
            if (!decode(
                    field, text, bounds[2 * columns[field]], bounds[2 * columns[field] + 1], decoded[field], mark)) {
                unreadable.set(mark);
            }
        }
    }

    /** Takes the fields of so many usual records from {@code first} on, whose marks count up from the given one. */
    void note(UsualRows rows, int first, int count, int mark) {
        for (int field = 0; field < columns.length; field++) {
            System.arraycopy(rows.fieldStarts(columns[field]), first, starts[field], mark, count);
            System.arraycopy(rows.fieldEnds(columns[field]), first, ends[field], mark, count);
        }
    }

    /** Sets the fields of the rows that are still in the batch, from the block's text. */
    void copyTo(byte[] text, Batch batch, FaultLog log) {
        long[] marks = batch.mark();
        for (int field = 0; field < columns.length; field++) {
            Series column = batch.field(field);
            copyTo(text, field, marks, batch.size(), column);
        }
        for (int row = 0; !unreadable.isEmpty() && row < batch.size(); row++) {
            if (unreadable.get((int) marks[row])) {
                log.add(Fault.UNREADABLE_FIELD, batch.offset()[row]);
            }
        }
    }

    private void copyTo(byte[] text, int field, long[] marks, int rows, Series column) {
        int[] from = starts[field];
        int[] to = ends[field];
        boolean anyScanned = !scanned.isEmpty();
        for (int row = 0; row < rows; row++) {
            int mark = (int) marks[row];
            if (anyScanned && scanned.get(mark)) {
                column.copy(row, decoded[field], mark);
            } else if (!decode(field, text, from[mark], to[mark], column, row)) {
                unreadable.set(mark);
            }
        }
    }

    /** In JSON, a quote stands before the text of a string. */
    private boolean decode(int field, byte[] text, int from, int to, Series out, int row) {
        boolean string = !csv && from > 0 && text[from - 1] == '"';
        return string
                ? decoders[field].decodeString(text, from, to, out, row)
                : decoders[field].decode(text, from, to, out, row);
    }
}
