package io.geosieve.connector.history;

import io.geosieve.data.IdSet;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Records that are to leave a history. They must all be on disk, since only there an id is sure to keep its record. Carrying
 * it out again does no harm.
 *
 * @param extent where they all are
 */
public record Erasure(IdSet ids, Extent extent) {
    public static Erasure read(DataInput in) throws IOException {
        byte[] extent = new byte[in.readInt()];
        in.readFully(extent);
        return new Erasure(IdSet.read(in), Extent.read(ByteBuffer.wrap(extent)));
    }

    public void write(DataOutput out) throws IOException {
        GrowingBuffer sized = new GrowingBuffer();
        extent.write(sized);
        byte[] bytes = sized.toArray();
        out.writeInt(bytes.length);
        out.write(bytes);
        ids.write(out);
    }
}
