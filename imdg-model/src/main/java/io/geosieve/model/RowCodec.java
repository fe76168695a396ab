package io.geosieve.model;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows as bytes. A cell is null, or a Long, Double, String, Boolean, OffsetDateTime, Duration, double[], {@link GeometryValue} or {@link Spelled}. */
public final class RowCodec {
    static final byte NULL = 0;
    static final byte LONG = 1;
    static final byte DOUBLE = 2;
    static final byte STRING = 3;
    static final byte BOOLEAN = 4;
    static final byte TIME = 5;
    static final byte SPELLED = 6;
    static final byte INTERVAL = 7;
    static final byte GEOMETRY = 8;
    static final byte DOUBLES = 9;

    /** A cell's kind, and the longest value that has a fixed size. */
    private static final int CELL_BYTES = 1 + Long.BYTES + Integer.BYTES;

    /** A ByteBuffer's checks and position would take most of the time of a long result. */
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private byte[] out = new byte[2 * CELL_BYTES];
    private int size;

    public static byte[] encode(List<? extends List<? extends @Nullable Object>> rows) {
        RowCodec codec = new RowCodec();
        rows.forEach(codec::add);
        return codec.take();
    }

    public static List<List<@Nullable Object>> decode(byte[] encoded) {
        ByteBuffer in = ByteBuffer.wrap(encoded);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        while (in.hasRemaining()) {
            int cells = in.getShort();
            List<@Nullable Object> row = new ArrayList<>(cells);
            while (row.size() < cells) {
                row.add(readCell(in.get(), in));
            }
            rows.add(row);
        }
        return rows;
    }

    public void add(List<? extends @Nullable Object> row) {
        beginRow(row.size());
        for (Object cell : row) {
            addCell(cell);
        }
    }

    /** In bytes. */
    public int size() {
        return size;
    }

    /** The rows added since the last call. */
    public byte[] take() {
        byte[] taken = Arrays.copyOf(out, size);
        size = 0;
        return taken;
    }

    public void beginRow(int cells) {
        put((byte) (cells >> 8));
        put((byte) cells);
    }

    public void addInteger(long value) {
        put(LONG, value);
    }

    public void addNumber(double value) {
        put(DOUBLE, Double.doubleToRawLongBits(value));
    }

    public void addTime(long epochMillis, int offsetSeconds) {
        put(TIME, epochMillis);
        INTS.set(out, size, offsetSeconds);
        size += Integer.BYTES;
    }

    public void addText(String text) {
        writeSized(STRING, text.getBytes(StandardCharsets.UTF_8));
    }

    /** A {@link Spelled} that is not quoted. */
    public void addSpelled(double value, String spelling) {
        put(SPELLED);
        addNumber(value);
        addText(spelling);
        put((byte) 0);
    }

    public void addCell(@Nullable Object cell) {
        if (cell == null) {
            put(NULL);
        } else if (cell instanceof Long number) {
            addInteger(number);
        } else if (cell instanceof Double number) {
            addNumber(number);
        } else if (cell instanceof Boolean truth) {
            put(BOOLEAN);
            put((byte) (truth ? 1 : 0));
        } else if (cell instanceof OffsetDateTime time) {
            addTime(time.toInstant().toEpochMilli(), time.getOffset().getTotalSeconds());
        } else if (cell instanceof Spelled spelled) {
            put(SPELLED);
            addCell(spelled.value());
            addCell(spelled.spelling());
            put((byte) (spelled.quoted() ? 1 : 0));
        } else if (cell instanceof Duration interval) {
            put(INTERVAL, interval.toMillis());
        } else if (cell instanceof GeometryValue geometry) {
            writeSized(GEOMETRY, geometry.wkb());
        } else if (cell instanceof double[] numbers) {
            ByteBuffer content = ByteBuffer.allocate(Double.BYTES * numbers.length);
            content.asDoubleBuffer().put(numbers);
            writeSized(DOUBLES, content.array());
        } else {
            addText((String) cell);
        }
    }

    private void writeSized(byte kind, byte[] content) {
        reserve(content.length);
        out[size] = kind;
        INTS.set(out, size + 1, content.length);
        System.arraycopy(content, 0, out, size + 1 + Integer.BYTES, content.length);
        size += 1 + Integer.BYTES + content.length;
    }

    private void put(byte value) {
        reserve(0);
        out[size++] = value;
    }

    private void put(byte kind, long value) {
        reserve(0);
        out[size] = kind;
        LONGS.set(out, size + 1, value);
        size += 1 + Long.BYTES;
    }

    /** Makes room for a cell and so many more bytes. */
    private void reserve(int more) {
        if (out.length - size - CELL_BYTES < more) {
            out = Arrays.copyOf(out, Math.max(2 * out.length, size + CELL_BYTES + more));
        }
    }

    private static byte[] readSized(ByteBuffer in) {
        byte[] content = new byte[in.getInt()];
        in.get(content);
        return content;
    }

    static @Nullable Object readCell(byte kind, ByteBuffer in) {
        return switch (kind) {
            case NULL -> null;
            case LONG -> in.getLong();
            case DOUBLE -> in.getDouble();
            case BOOLEAN -> in.get() != 0;
            case TIME -> Instant.ofEpochMilli(in.getLong()).atOffset(ZoneOffset.ofTotalSeconds(in.getInt()));
            case SPELLED ->
                new Spelled(
                        Objects.requireNonNull(readCell(in.get(), in)), (String) readCell(in.get(), in), in.get() != 0);
            case STRING -> new String(readSized(in), StandardCharsets.UTF_8);
            case INTERVAL -> Duration.ofMillis(in.getLong());
            case GEOMETRY -> new GeometryValue(readSized(in));
            case DOUBLES -> {
                DoubleBuffer content = ByteBuffer.wrap(readSized(in)).asDoubleBuffer();
                double[] numbers = new double[content.remaining()];
                content.get(numbers);
                yield numbers;
            }
            default -> throw new IllegalArgumentException("unknown kind of cell: " + kind);
        };
    }
}
