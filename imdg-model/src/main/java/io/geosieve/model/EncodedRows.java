package io.geosieve.model;

import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of {@link RowCodec} that become objects only if they are asked for as a list. For one thread. */
public final class EncodedRows extends AbstractList<List<@Nullable Object>> {
    private final byte[] encoded;
    private @Nullable List<List<@Nullable Object>> decoded;

    public EncodedRows(byte[] encoded) {
        this.encoded = encoded;
    }

    public void writeTo(CellSink sink) {
        for (int at = 0; at < encoded.length; ) {
            at = writeRow(at, sink);
        }
    }

    @Override
    public List<@Nullable Object> get(int row) {
        return decoded().get(row);
    }

    @Override
    public int size() {
        return decoded().size();
    }

    private int writeRow(int from, CellSink sink) {
        int at = from + Short.BYTES;
        sink.beginRow();
        for (int cells = (encoded[from] << 8) | (encoded[from + 1] & 0xFF); cells > 0; cells--) {
            at = writeCell(encoded[at], at + 1, sink);
        }
        sink.endRow();
        return at;
    }

    /** Returns where the cell ends. */
    private int writeCell(byte kind, int at, CellSink sink) {
        int next = at + Long.BYTES;
        if (kind == RowCodec.LONG) {
            sink.addInteger(longAt(at));
            return next;
        }
        if (kind == RowCodec.DOUBLE) {
            sink.addNumber(Double.longBitsToDouble(longAt(at)));
            return next;
        }
        if (kind == RowCodec.TIME) {
            sink.addTime(longAt(at), intAt(next));
            return next + Integer.BYTES;
        }
        if (kind == RowCodec.STRING) {
            sink.addText(encoded, at + Integer.BYTES, intAt(at));
            return at + Integer.BYTES + intAt(at);
        }
        if (kind == RowCodec.SPELLED && encoded[at] == RowCodec.DOUBLE && encoded[next + 1] == RowCodec.STRING) {
            int text = next + 2 + Integer.BYTES;
            int length = intAt(next + 2);
            if (encoded[text + length] == 0) {
                sink.addSpelling(encoded, text, length);
                return text + length + 1;
            }
        }
        ByteBuffer in = ByteBuffer.wrap(encoded).position(at);
        sink.addCell(RowCodec.readCell(kind, in));
        return in.position();
    }

    private long longAt(int at) {
        return (long) RowCodec.LONGS.get(encoded, at);
    }

    private int intAt(int at) {
        return (int) RowCodec.INTS.get(encoded, at);
    }

    private List<List<@Nullable Object>> decoded() {
        if (decoded == null) {
            decoded = RowCodec.decode(encoded);
        }
        return decoded;
    }
}
