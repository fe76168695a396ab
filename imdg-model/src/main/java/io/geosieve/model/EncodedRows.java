package io.geosieve.model;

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
        RowCodec.decode(encoded, sink);
    }

    @Override
    public List<@Nullable Object> get(int row) {
        return decoded().get(row);
    }

    @Override
    public int size() {
        return decoded().size();
    }

    private List<List<@Nullable Object>> decoded() {
        if (decoded == null) {
            decoded = RowCodec.decode(encoded);
        }
        return decoded;
    }
}
