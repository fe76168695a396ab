package io.geosieve.node.session;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.geosieve.connector.push.PushEntry;
import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.field.FieldDecoder;
import io.geosieve.format.write.CellText;
import io.geosieve.format.write.TextBuffer;
import io.geosieve.model.CellSink;
import io.geosieve.model.PushBatch;
import io.geosieve.model.Spelled;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one push as lines of CSV or JSON, and deals them out by entity. For one thread. */
final class LineWriter implements CellSink {
    private static final int MOST_BYTES = 64 << 20;

    /** From here on, Java writes a number with an exponent. */
    private static final double LARGEST_PLAIN = 1e7;

    private final Layout layout;
    private final String separator;

    /** Whether no number or time needs quotes or a decimal comma. */
    private final boolean plain;

    private final TextBuffer line = new TextBuffer();
    private final PushEntry.Builder entries;
    private @Nullable FieldDecoder decoder;
    private long bytes;

    // The row in hand, by column. The usual kinds of cell are kept without an object.
    private final Kind[] kinds;
    private final long[] numbers;
    private final int[] zoneOffsets;
    private final @Nullable Object[] objects;
    private int cell;

    private enum Kind {
        NULL,
        INTEGER,
        NUMBER,
        TIME,
        OTHER
    }

    /**
     * A column of the lines.
     *
     * @param prefix what stands between the value before it and its own
     * @param times how it writes a time; null for ISO 8601
     */
    record Column(
            String name,
            byte[] prefix,
            ValueType type,
            @Nullable Function<OffsetDateTime, Object> times) {}

    /**
     * How rows with certain columns become lines.
     *
     * @param places for each cell of a row, its column
     * @param entity the column that decides the partition, or -1
     */
    record Layout(boolean csv, ReadOptions options, Column[] columns, int[] places, int entity, int partitions) {}

    LineWriter(Layout layout) {
        this.layout = layout;
        separator = Objects.requireNonNullElse(layout.options().separator(), ",");
        plain = !layout.csv()
                || (",;|\t".contains(separator) && !",".equals(layout.options().decimal()));
        entries = new PushEntry.Builder(layout.partitions());
        kinds = new Kind[layout.columns().length];
        numbers = new long[kinds.length];
        zoneOffsets = new int[kinds.length];
        objects = new Object[kinds.length];
    }

    static byte[] jsonKey(String name, boolean first) {
        return ((first ? "" : ",") + json(name) + ":").getBytes(StandardCharsets.UTF_8);
    }

    List<PushBatch.Entry> finish() {
        return entries.finish();
    }

    @Override
    public void beginRow() {
        Arrays.fill(kinds, Kind.NULL);
        cell = 0;
    }

    @Override
    public void addInteger(long value) {
        numbers[take(Kind.INTEGER)] = value;
    }

    @Override
    public void addNumber(double value) {
        numbers[take(Kind.NUMBER)] = Double.doubleToRawLongBits(value);
    }

    @Override
    public void addTime(long epochMillis, int offsetSeconds) {
        int column = take(Kind.TIME);
        numbers[column] = epochMillis;
        zoneOffsets[column] = offsetSeconds;
    }

    @Override
    public void addText(byte[] utf8, int from, int length) {
        addCell(new String(utf8, from, length, StandardCharsets.UTF_8));
    }

    /** Only the spelling is written, so the value is left out. */
    @Override
    public void addSpelling(byte[] utf8, int from, int length) {
        addCell(new Spelled(Double.NaN, new String(utf8, from, length, StandardCharsets.UTF_8), false));
    }

    @Override
    public void addCell(@Nullable Object value) {
        if (value == null) {
            cell++;
        } else {
            objects[take(Kind.OTHER)] = value;
        }
    }

    @Override
    public void endRow() {
        line.clear();
        if (!layout.csv()) {
            line.add('{');
        }
        int partition = 0;
        for (int at = 0; at < kinds.length; at++) {
            Column column = layout.columns()[at];
            int from = line.add(column.prefix(), 0, column.prefix().length).size();
            switch (kinds[at]) {
                case INTEGER -> writeInteger(numbers[at]);
                case NUMBER -> writeNumber(column, Double.longBitsToDouble(numbers[at]));
                case TIME -> writeTime(column, numbers[at], zoneOffsets[at]);
                case OTHER -> write(column.type() == ValueType.ANY ? untyped(objects[at]) : objects[at]);
                case NULL -> write(null);
            }
            partition = at == layout.entity() ? partitionOf(from) : partition;
        }
        if (!layout.csv()) {
            line.add('}');
        }
        bytes += line.add('\n').size();
        if (line.size() > PushEntry.MOST_BYTES) {
            throw new UsageException("a record has " + line.size() + " bytes, and the most is " + PushEntry.MOST_BYTES);
        } else if (bytes > MOST_BYTES) {
            throw new UsageException(
                    "the records take over " + (MOST_BYTES >> 20) + " MiB in the stream's format. Send them in parts");
        }
        entries.add(partition, line.array(), line.size(), 1);
    }

    private int take(Kind kind) {
        int column = layout.places()[cell++];
        if (kinds[column] != Kind.NULL) {
            throw new UsageException("a record has two values for the column " + layout.columns()[column].name());
        }
        kinds[column] = kind;
        return column;
    }

    /** By the value that was just written. An entity has one partition whether it is sent as 3, 3.0 or "3". */
    private int partitionOf(int from) {
        byte[] text = line.array();
        int to = line.size() - (line.size() > from && text[line.size() - 1] == '"' ? 1 : 0);
        to -= to - from > 2 && text[to - 2] == '.' && text[to - 1] == '0' ? 2 : 0;
        int hash = 0;
        for (int at = from; at < to; at++) {
            hash = text[at] == '"' ? hash : (hash + text[at]) * 0x9E3779B1;
        }
        return (hash >>> 16) % layout.partitions();
    }

    private void writeInteger(long value) {
        if (plain) {
            line.addInteger(value);
        } else {
            write(value);
        }
    }

    /** An untyped column keeps the spelling of the line, which therefore must add none of its own. In others 5.0 stays 5.0. */
    private void writeNumber(Column column, double value) {
        boolean untyped = column.type() == ValueType.ANY;
        if (!Double.isFinite(value)) {
            write(null);
        } else if (plain && untyped) {
            line.addNumber(value);
        } else if (plain && column.type() == ValueType.NUMBER && value != 0 && Math.abs(value) < LARGEST_PLAIN) {
            line.addNumber(value);
            if (value == Math.rint(value)) {
                line.add('.').add('0');
            }
        } else {
            write(untyped ? new Spelled(value, CellText.of(value), false) : (Object) value);
        }
    }

    private void writeTime(Column column, long millis, int offsetSeconds) {
        if (column.times() != null || !plain) {
            OffsetDateTime time = Instant.ofEpochMilli(millis).atOffset(ZoneOffset.ofTotalSeconds(offsetSeconds));
            write(column.times() == null ? CellText.of(time) : column.times().apply(time));
        } else if (layout.csv()) {
            line.addTime(millis, offsetSeconds);
        } else {
            line.add('"').addTime(millis, offsetSeconds).add('"');
        }
    }

    private void write(@Nullable Object value) {
        line.add(layout.csv() ? csvField(value) : json(value));
    }

    /** In JSON, a field that came as CSV is a number where it plainly is one. */
    private @Nullable Object untyped(@Nullable Object value) {
        if (layout.csv() || !(value instanceof Spelled spelled && spelled.value() instanceof String field)) {
            return value;
        }
        if (decoder == null) {
            decoder = new FieldDecoder(
                    FieldDecoder.Style.plain(ValueType.ANY, layout.options().zone()), false);
        }
        Series decoded = new Series().reserve(1);
        decoder.decode(field, decoded, 0);
        return decoded.get(0, layout.options().zone());
    }

    private String csvField(@Nullable Object value) {
        String text =
                value instanceof Double number ? NumberOutput.toString(number, true) : Objects.toString(value, "");
        boolean real = value instanceof Double
                || (value instanceof Spelled spelled && spelled.value() instanceof Double && !spelled.quoted());
        if (real && ",".equals(layout.options().decimal())) {
            text = text.replace('.', ',');
        }
        boolean bare = text.equals(text.strip())
                && !text.contains(separator)
                && text.indexOf('"') < 0
                && text.indexOf('\n') < 0
                && text.indexOf('\r') < 0;
        return bare ? text : '"' + text.replace("\"", "\"\"") + '"';
    }

    private static String json(@Nullable Object value) {
        String text = String.valueOf(value);
        return value instanceof String
                        || (value instanceof Spelled spelled && (spelled.quoted() || spelled.value() instanceof String))
                ? '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"'
                : text;
    }
}
