package io.geosieve.model;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows as bytes. A cell is null, or a Long, Double, String, Boolean, OffsetDateTime, Duration, {@link GeometryValue} or {@link Spelled}. */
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

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final DataOutputStream out = new DataOutputStream(bytes);

    public static byte[] encode(List<? extends List<? extends @Nullable Object>> rows) {
        RowCodec codec = new RowCodec();
        rows.forEach(codec::add);
        return codec.take();
    }

    public static List<List<@Nullable Object>> decode(byte[] encoded) {
        ByteBuffer in = ByteBuffer.wrap(encoded);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        while (in.hasRemaining()) {
            List<@Nullable Object> row = new ArrayList<>();
            for (int cells = in.getShort(); cells > 0; cells--) {
                row.add(readCell(in));
            }
            rows.add(row);
        }
        return rows;
    }

    public void add(List<? extends @Nullable Object> row) {
        try {
            out.writeShort(row.size());
            for (Object cell : row) {
                writeCell(cell);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** In bytes. */
    public int size() {
        return bytes.size();
    }

    /** The rows added since the last call. */
    public byte[] take() {
        byte[] taken = bytes.toByteArray();
        bytes.reset();
        return taken;
    }

    private void writeCell(@Nullable Object cell) throws IOException {
        if (cell == null) {
            out.writeByte(NULL);
        } else if (cell instanceof Long number) {
            out.writeByte(LONG);
            out.writeLong(number);
        } else if (cell instanceof Double number) {
            out.writeByte(DOUBLE);
            out.writeDouble(number);
        } else if (cell instanceof Boolean truth) {
            out.writeByte(BOOLEAN);
            out.writeBoolean(truth);
        } else if (cell instanceof OffsetDateTime time) {
            out.writeByte(TIME);
            out.writeLong(time.toInstant().toEpochMilli());
            out.writeInt(time.getOffset().getTotalSeconds());
        } else if (cell instanceof Spelled spelled) {
            out.writeByte(SPELLED);
            writeCell(spelled.value());
            writeCell(spelled.spelling());
            out.writeBoolean(spelled.quoted());
        } else if (cell instanceof Duration interval) {
            out.writeByte(INTERVAL);
            out.writeLong(interval.toMillis());
        } else if (cell instanceof GeometryValue geometry) {
            writeSized(GEOMETRY, geometry.wkb());
        } else {
            writeSized(STRING, ((String) cell).getBytes(StandardCharsets.UTF_8));
        }
    }

    private void writeSized(byte kind, byte[] content) throws IOException {
        out.writeByte(kind);
        out.writeInt(content.length);
        out.write(content);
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
            default -> throw new IllegalArgumentException("unknown kind of cell: " + kind);
        };
    }
}
