package io.geosieve.data;

import io.geosieve.model.GeometryValue;
import io.geosieve.model.RowCodec;
import io.geosieve.model.Spelled;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One value for each row, in flat arrays, so that a record costs no object. Every row has a kind of its own. Numbers are
 * finite: storing any other stores NULL. For one thread, unless it is only read.
 */
public final class Series {
    // These numbers are stored: see write.
    private static final byte NULL = 0;
    private static final byte BOOLEAN = 1;
    private static final byte INTEGER = 2;
    private static final byte REAL = 3;
    private static final byte TIME = 4;
    private static final byte INTERVAL = 5;
    private static final byte TEXT = 6;
    private static final byte GEOMETRY = 7;
    private static final byte OBJECT = 8;
    private static final byte KIND_MASK = 15;

    /** Beside the kind: a number whose text differs from the one that it would print as. See {@link Spelled}. */
    private static final byte SPELLED = 16;

    /** Beside the kind: the source has the value as a string. */
    private static final byte QUOTED = 32;

    /** A row's kind, number and reference. */
    public static final int BYTES_PER_ROW = 13;

    private static final int BYTES_PER_OBJECT = 44;
    private static final int SHORT_BYTES = 256;
    private static final int SAMPLED_ROWS = 61;

    private byte[] kinds = new byte[0];
    private long[] bits = new long[0];
    private Object[] references = new Object[0];

    /** Makes room for this many rows, keeping the content. New rows are NULL. */
    public Series reserve(int rows) {
        if (rows > kinds.length) {
            int capacity = Math.max(rows, 2 * kinds.length);
            kinds = Arrays.copyOf(kinds, capacity);
            bits = Arrays.copyOf(bits, capacity);
            references = Arrays.copyOf(references, capacity);
        }
        return this;
    }

    /** About what the texts and geometries of the first rows take of the heap. Short ones are judged by a sample. */
    public long contentBytes(int rows) {
        int step = 1 + rows / SAMPLED_ROWS;
        long bytes = 0;
        for (int row = 0; row < rows; row += step) {
            int size = sizeOf(reference(row));
            if (size > SHORT_BYTES) {
                return exactContentBytes(rows);
            }
            bytes += (long) size * step;
        }
        return bytes;
    }

    /** Many rows may share one large value, such as the shape of a region. */
    private long exactContentBytes(int rows) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        long bytes = 0;
        for (int row = 0; row < rows; row++) {
            int size = sizeOf(reference(row));
            bytes += size <= SHORT_BYTES || seen.add(references[row]) ? size : 0;
        }
        return bytes;
    }

    /** About what a {@link #reference} takes of the heap. */
    public static int sizeOf(@Nullable Object reference) {
        return reference == null
                ? 0
                : BYTES_PER_OBJECT
                        + (reference instanceof String text
                                ? text.length()
                                : reference instanceof GeometryValue shape ? shape.wkb().length : 0);
    }

    public boolean isNull(int row) {
        return kind(row) == NULL;
    }

    public boolean isInteger(int row) {
        return kind(row) == INTEGER;
    }

    /** An integer that is neither spelled nor quoted. */
    public boolean isBareInteger(int row) {
        return kinds[row] == INTEGER;
    }

    public boolean isNumber(int row) {
        return kind(row) == INTEGER || kind(row) == REAL;
    }

    public boolean isText(int row) {
        return kind(row) == TEXT;
    }

    public boolean isQuoted(int row) {
        return (kinds[row] & QUOTED) != 0;
    }

    /** Whether the row holds a number that keeps the {@link #text} that it was written as. */
    public boolean hasSpelling(int row) {
        return (kinds[row] & SPELLED) != 0;
    }

    public boolean isBoolean(int row) {
        return kind(row) == BOOLEAN;
    }

    public boolean isTrue(int row) {
        return kind(row) == BOOLEAN && bits[row] != 0;
    }

    /** Of an integer, of an interval as milliseconds, or of a time as milliseconds since 1970. */
    public long integer(int row) {
        return bits[row];
    }

    /** NaN unless the row holds a number. */
    public double number(int row) {
        return kind(row) == REAL
                ? Double.longBitsToDouble(bits[row])
                : kind(row) == INTEGER ? (double) bits[row] : Double.NaN;
    }

    public String text(int row) {
        return (String) references[row];
    }

    public boolean isGeometry(int row) {
        return kind(row) == GEOMETRY;
    }

    public GeometryValue geometry(int row) {
        return (GeometryValue) references[row];
    }

    /** What {@link #setObject} was given. */
    public Object object(int row) {
        return references[row];
    }

    /** The value as a cell of a result, with a time shown in the zone. */
    public @Nullable Object get(int row, ZoneId zone) {
        Object value = switch (kind(row)) {
            case NULL -> null;
            case BOOLEAN -> Boolean.valueOf(bits[row] != 0);
            case INTEGER -> Long.valueOf(bits[row]);
            case REAL -> Double.valueOf(number(row));
            case TIME -> OffsetDateTime.ofInstant(Instant.ofEpochMilli(bits[row]), zone);
            case INTERVAL -> Duration.ofMillis(bits[row]);
            default -> references[row];
        };
        return value == null || isText(row)
                ? value
                : Spelled.of(value, hasSpelling(row) ? text(row) : null, isQuoted(row));
    }

    /** Adds what {@link #get} would give. The rules are those of the zone. */
    public void writeTo(RowCodec sink, int row, ZoneId zone, ZoneRules rules) {
        switch (kinds[row]) {
            case INTEGER -> sink.addInteger(bits[row]);
            case REAL -> sink.addNumber(number(row));
            case REAL | SPELLED -> sink.addSpelled(number(row), text(row));
            case TEXT -> sink.addText(text(row));
            case TIME ->
                sink.addTime(
                        bits[row],
                        rules.getOffset(Instant.ofEpochMilli(bits[row])).getTotalSeconds());
            default -> sink.addCell(get(row, zone));
        }
    }

    public void setNull(int row) {
        kinds[row] = NULL;
    }

    public void setBoolean(int row, boolean value) {
        store(row, BOOLEAN, value ? 1 : 0);
    }

    public void setInteger(int row, long value) {
        store(row, INTEGER, value);
    }

    public void setNumber(int row, double value) {
        store(row, Double.isFinite(value) ? REAL : NULL, Double.doubleToRawLongBits(value));
    }

    public void setTime(int row, long millis) {
        store(row, TIME, millis);
    }

    public void setInterval(int row, long millis) {
        store(row, INTERVAL, millis);
    }

    /** An opaque value, such as the state of an aggregate. It cannot be written, and has equality but no order. */
    public void setObject(int row, Object value) {
        kinds[row] = OBJECT;
        references[row] = value;
    }

    public void setText(int row, String value) {
        kinds[row] = TEXT;
        references[row] = value;
    }

    /** Gives the row's number the text that it was written as, which is not the one that it would print as. */
    public void spell(int row, String spelling) {
        kinds[row] |= SPELLED;
        references[row] = spelling;
    }

    /** Notes that the source has the row's value as a string. */
    public void quote(int row) {
        kinds[row] |= QUOTED;
    }

    /** Takes what {@link #get} gives. A value of any other class is an opaque one. */
    public void set(int row, @Nullable Object value) {
        if (value == null) {
            setNull(row);
        } else if (value instanceof Long integer) {
            setInteger(row, integer);
        } else if (value instanceof Double number) {
            setNumber(row, number);
        } else if (value instanceof Boolean truth) {
            setBoolean(row, truth);
        } else if (value instanceof OffsetDateTime time) {
            setTime(row, time.toInstant().toEpochMilli());
        } else if (value instanceof Spelled spelled) {
            set(row, spelled.value());
            String spelling = spelled.spelling();
            if (spelling != null) {
                spell(row, spelling);
            }
            if (spelled.quoted()) {
                quote(row);
            }
        } else if (value instanceof String text) {
            setText(row, text);
        } else if (value instanceof Duration interval) {
            setInterval(row, interval.toMillis());
        } else if (value instanceof GeometryValue) {
            kinds[row] = GEOMETRY;
            references[row] = value;
        } else {
            setObject(row, value);
        }
    }

    public void copy(int row, Series source, int from) {
        store(row, source.kinds[from], source.bits[from]);
        if (kind(row) >= TEXT || hasSpelling(row)) {
            references[row] = source.references[from];
        }
    }

    /** Copies so many rows, of which the first is {@code from}, to the rows from {@code row} on. */
    public void copy(int row, Series source, int from, int count) {
        System.arraycopy(source.kinds, from, kinds, row, count);
        System.arraycopy(source.bits, from, bits, row, count);
        System.arraycopy(source.references, from, references, row, count);
    }

    /** Copies the rows that a stretch of the list names to the rows from {@code row} on. The source is another series. */
    public void copy(int row, Series source, int[] rows, int from, int to) {
        int seen = 0;
        for (int i = from; i < to; i++) {
            byte tag = source.kinds[rows[i]];
            store(row + i - from, tag, source.bits[rows[i]]);
            seen |= (tag & SPELLED) | ((TEXT - 1 - (tag & KIND_MASK)) >>> 31);
        }
        for (int i = from; seen != 0 && i < to; i++) {
            references[row + i - from] = source.references[rows[i]];
        }
    }

    /** With {@link #integer} and {@link #reference}, all that the row holds. */
    public byte tag(int row) {
        return kinds[row];
    }

    /** The row's text, spelling, geometry or object, if it has one. */
    public @Nullable Object reference(int row) {
        return kind(row) >= TEXT || hasSpelling(row) ? references[row] : null;
    }

    /** Puts together a value that was taken apart by {@link #tag}. */
    public void assemble(int row, byte tag, long value, @Nullable Object reference) {
        store(row, tag, value);
        if (reference != null) {
            references[row] = reference;
        }
    }

    /** Like {@link #copy}, but without the way that the source wrote the value. */
    public void copyValue(int row, Series source, int from) {
        copy(row, source, from);
        kinds[row] &= KIND_MASK;
    }

    /** Like {@link #copy}, but equal values get one form: the double 1.0 becomes 1, unless it is spelled so. */
    public void copyCanonical(int row, Series source, int from) {
        if (source.kinds[from] == REAL && source.isWholeReal(from)) {
            setInteger(row, (long) source.number(from));
        } else {
            copy(row, source, from);
        }
    }

    /** Takes the source's values at these rows, and NULL for a negative row. The source may be this, if the rows ascend. */
    public Series gather(Series source, int[] rows, int count) {
        reserve(count);
        for (int row = 0; row < count; row++) {
            if (rows[row] < 0) {
                setNull(row);
            } else {
                copy(row, source, rows[row]);
            }
        }
        return this;
    }

    /** NULL, booleans, numbers by their exact value, times, intervals, texts, geometries by their bytes. */
    public int compare(int row, Series other, int otherRow) {
        int kind = kind(row);
        int otherKind = other.kind(otherRow);
        if (kind == otherKind) {
            return switch (kind) {
                case NULL, OBJECT -> 0;
                case REAL -> Double.compare(number(row) + 0.0, other.number(otherRow) + 0.0);
                case TEXT -> text(row).compareTo(other.text(otherRow));
                case GEOMETRY -> geometry(row).compareTo(other.geometry(otherRow));
                default -> Long.compare(bits[row], other.bits[otherRow]);
            };
        }
        if (kind == INTEGER && otherKind == REAL) {
            return compare(bits[row], other.number(otherRow));
        }
        return kind == REAL && otherKind == INTEGER ? -compare(other.bits[otherRow], number(row)) : kind - otherKind;
    }

    /** A total order: as {@link #compare}, and equal numbers by their spelling. */
    public int compareSpelled(int row, Series other, int otherRow) {
        int order = compare(row, other, otherRow);
        return order != 0 ? order : spelling(row).compareTo(other.spelling(otherRow));
    }

    /** The same as {@link #compareSpelled} giving 0. */
    public boolean same(int row, Series other, int otherRow) {
        if (isBareInteger(row) && other.isBareInteger(otherRow)) {
            return bits[row] == other.bits[otherRow];
        }
        return (kind(row) >= TEXT && other.kind(otherRow) >= TEXT)
                ? references[row].equals(other.references[otherRow])
                : compare(row, other, otherRow) == 0 && spelling(row).equals(other.spelling(otherRow));
    }

    /** Equal for values that are the {@link #same}. */
    public long hash(int row) {
        return switch (kind(row)) {
            case NULL -> -1;
            case INTEGER -> bits[row];
            case TEXT -> text(row).hashCode();
            case GEOMETRY, OBJECT -> references[row].hashCode();
            default -> isWholeReal(row) ? (long) number(row) : bits[row];
        };
    }

    /**
     * The stored form of the first rows, which must stay readable. For each: a byte of its kind and flags; 8 bytes unless it is
     * NULL, a text or a geometry; then its text or spelling in UTF-8, or its well-known binary, after a 4-byte length.
     */
    public void write(DataOutput out, int rows) throws IOException {
        for (int row = 0; row < rows; row++) {
            if (kind(row) == OBJECT) {
                throw new IllegalStateException("an opaque value cannot be stored: " + references[row].getClass());
            }
            out.writeByte(kinds[row]);
            if (hasBits(row)) {
                out.writeLong(bits[row]);
            }
            if (kind(row) >= TEXT || hasSpelling(row)) {
                byte[] bytes = isGeometry(row) ? geometry(row).wkb() : text(row).getBytes(StandardCharsets.UTF_8);
                out.writeInt(bytes.length);
                out.write(bytes);
            }
        }
    }

    /** Reads what {@link #write} wrote. */
    public static Series read(DataInput in, int rows) throws IOException {
        Series series = new Series().reserve(rows);
        for (int row = 0; row < rows; row++) {
            series.kinds[row] = in.readByte();
            if (series.kind(row) >= OBJECT) {
                throw new IOException("unknown kind of value: " + series.kinds[row]);
            }
            if (series.hasBits(row)) {
                series.bits[row] = in.readLong();
            }
            if (series.kind(row) >= TEXT || series.hasSpelling(row)) {
                byte[] bytes = new byte[in.readInt()];
                in.readFully(bytes);
                series.references[row] =
                        series.isGeometry(row) ? new GeometryValue(bytes) : new String(bytes, StandardCharsets.UTF_8);
            }
        }
        return series;
    }

    private boolean hasBits(int row) {
        return !isNull(row) && kind(row) < TEXT;
    }

    private int kind(int row) {
        return kinds[row] & KIND_MASK;
    }

    private String spelling(int row) {
        return hasSpelling(row) ? text(row) : "";
    }

    private boolean isWholeReal(int row) {
        return kind(row) == REAL && compare((long) number(row), number(row)) == 0;
    }

    /** A double cannot tell large integers apart, so a tie is settled among integers. */
    private static int compare(long integer, double real) {
        double rounded = (double) integer;
        if (rounded != real) {
            return rounded < real ? -1 : 1;
        }
        return real == 0x1p63 ? -1 : Long.compare(integer, (long) real);
    }

    private void store(int row, byte kind, long value) {
        kinds[row] = kind;
        bits[row] = value;
    }

    /** Gives values that are equal in SQL one form. */
    public static List<@Nullable Object> canonical(List<@Nullable Object> cells) {
        if (cells.stream().noneMatch(cell -> cell instanceof Double || cell instanceof OffsetDateTime)) {
            return cells;
        }
        Series series = new Series().reserve(1);
        List<@Nullable Object> key = new ArrayList<>(cells.size());
        for (Object cell : cells) {
            series.set(0, cell);
            series.copyCanonical(0, series, 0);
            key.add(series.get(0, ZoneOffset.UTC));
        }
        return key;
    }
}
