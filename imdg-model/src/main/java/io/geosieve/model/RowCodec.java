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
                row.add(readCell(in));
            }
            rows.add(row);
        }
        return rows;
    }

    public void add(List<? extends @Nullable Object> row) {
        reserve(0).putShort((short) row.size());
        for (Object cell : row) {
            writeCell(cell);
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

    private void writeCell(@Nullable Object cell) {
        if (cell == null) {
            reserve(0).put(NULL);
        } else if (cell instanceof Long number) {
            reserve(0).put(LONG);
            out.putLong(number);
        } else if (cell instanceof Double number) {
            reserve(0).put(DOUBLE);
            out.putDouble(number);
        } else if (cell instanceof Boolean truth) {
            reserve(0).put(BOOLEAN);
            out.put((byte) (truth ? 1 : 0));
        } else if (cell instanceof OffsetDateTime time) {
            reserve(0).put(TIME);
            out.putLong(time.toInstant().toEpochMilli());
            out.putInt(time.getOffset().getTotalSeconds());
        } else if (cell instanceof Spelled spelled) {
            reserve(0).put(SPELLED);
            writeCell(spelled.value());
            writeCell(spelled.spelling());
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
            writeSized(STRING, ((String) cell).getBytes(StandardCharsets.UTF_8));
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

    private static @Nullable Object readCell(ByteBuffer in) {
        byte kind = in.get();
        return switch (kind) {
            case NULL -> null;
            case LONG -> in.getLong();
            case DOUBLE -> in.getDouble();
            case BOOLEAN -> in.get() != 0;
            case TIME -> Instant.ofEpochMilli(in.getLong()).atOffset(ZoneOffset.ofTotalSeconds(in.getInt()));
            case SPELLED -> new Spelled(Objects.requireNonNull(readCell(in)), (String) readCell(in), in.get() != 0);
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
