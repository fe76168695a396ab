package io.geosieve.model;

import java.nio.ByteBuffer;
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
    private static final byte NULL = 0;
    private static final byte LONG = 1;
    private static final byte DOUBLE = 2;
    private static final byte STRING = 3;
    private static final byte BOOLEAN = 4;
    private static final byte TIME = 5;
    private static final byte SPELLED = 6;
    private static final byte INTERVAL = 7;
    private static final byte GEOMETRY = 8;
    private static final byte DOUBLES = 9;

    /** A cell's kind, and the longest value that has a fixed size. */
    private static final int CELL_BYTES = 1 + Long.BYTES + Integer.BYTES;

    private ByteBuffer out = ByteBuffer.allocate(2 * CELL_BYTES);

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

    static void decode(byte[] encoded, CellSink sink) {
        ByteBuffer in = ByteBuffer.wrap(encoded);
        while (in.hasRemaining()) {
            readRow(encoded, in, sink);
        }
    }

    public void add(List<? extends @Nullable Object> row) {
        beginRow(row.size());
        for (Object cell : row) {
            addCell(cell);
        }
    }

    /** In bytes. */
    public int size() {
        return out.position();
    }

    /** The rows added since the last call. */
    public byte[] take() {
        byte[] taken = Arrays.copyOf(out.array(), out.position());
        out.clear();
        return taken;
    }

    public void beginRow(int cells) {
        reserve(0).putShort((short) cells);
    }

    public void addInteger(long value) {
        reserve(0).put(LONG).putLong(value);
    }

    public void addNumber(double value) {
        reserve(0).put(DOUBLE).putDouble(value);
    }

    public void addTime(long epochMillis, int offsetSeconds) {
        reserve(0).put(TIME).putLong(epochMillis).putInt(offsetSeconds);
    }

    public void addText(String text) {
        writeSized(STRING, text.getBytes(StandardCharsets.UTF_8));
    }

    /** A {@link Spelled} that is not quoted. */
    public void addSpelled(double value, String spelling) {
        reserve(1).put(SPELLED).put(DOUBLE).putDouble(value);
        addText(spelling);
        reserve(0).put((byte) 0);
    }

    public void addCell(@Nullable Object cell) {
        if (cell == null) {
            reserve(0).put(NULL);
        } else if (cell instanceof Long number) {
            addInteger(number);
        } else if (cell instanceof Double number) {
            addNumber(number);
        } else if (cell instanceof Boolean truth) {
            reserve(0).put(BOOLEAN);
            out.put((byte) (truth ? 1 : 0));
        } else if (cell instanceof OffsetDateTime time) {
            addTime(time.toInstant().toEpochMilli(), time.getOffset().getTotalSeconds());
        } else if (cell instanceof Spelled spelled) {
            reserve(0).put(SPELLED);
            addCell(spelled.value());
            addCell(spelled.spelling());
            reserve(0).put((byte) (spelled.quoted() ? 1 : 0));
        } else if (cell instanceof Duration interval) {
            reserve(0).put(INTERVAL);
            out.putLong(interval.toMillis());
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
        reserve(content.length).put(kind).putInt(content.length).put(content);
    }

    /** Makes room for a cell and so many more bytes. */
    private ByteBuffer reserve(int more) {
        if (out.remaining() - CELL_BYTES < more) {
            out = ByteBuffer.allocate(Math.max(2 * out.capacity(), out.position() + CELL_BYTES + more))
                    .put(out.flip());
        }
        return out;
    }

    private static byte[] readSized(ByteBuffer in) {
        byte[] content = new byte[in.getInt()];
        in.get(content);
        return content;
    }

    private static void readRow(byte[] encoded, ByteBuffer in, CellSink sink) {
        int cells = in.getShort();
        sink.beginRow();
        for (int cell = 0; cell < cells; cell++) {
            byte kind = in.get();
            switch (kind) {
                case LONG -> sink.addInteger(in.getLong());
                case DOUBLE -> sink.addNumber(in.getDouble());
                case TIME -> sink.addTime(in.getLong(), in.getInt());
                case STRING -> {
                    int length = in.getInt();
                    sink.addText(encoded, skip(in, length), length);
                }
                case SPELLED -> readSpelled(encoded, in, sink);
                default -> sink.addCell(readCell(kind, in));
            }
        }
        sink.endRow();
    }

    private static void readSpelled(byte[] encoded, ByteBuffer in, CellSink sink) {
        int afterValue = in.position() + 1 + Double.BYTES;
        if (in.get(in.position()) == DOUBLE
                && in.get(afterValue) == STRING
                && in.get(afterValue + 1 + Integer.BYTES + in.getInt(afterValue + 1)) == 0) {
            int length = in.position(afterValue + 1).getInt();
            sink.addSpelling(encoded, skip(in, length + 1), length);
        } else {
            sink.addCell(readCell(SPELLED, in));
        }
    }

    /** Returns where the skipped bytes begin. */
    private static int skip(ByteBuffer in, int length) {
        int from = in.position();
        in.position(from + length);
        return from;
    }

    private static @Nullable Object readCell(byte kind, ByteBuffer in) {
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
