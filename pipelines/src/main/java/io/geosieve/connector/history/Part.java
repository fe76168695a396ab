package io.geosieve.connector.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * Records that are on disk: one Parquet file, and another for each index.
 *
 * @param generation how often its records have been compacted
 * @param stray whether its times are far from those of the records that came with them. Kept apart, they do not make
 *     every part seem to cover every time
 * @param storedFrom when its first record was stored, by the wall clock
 */
public record Part(
        String name,
        long records,
        long bytes,
        int generation,
        boolean stray,
        long storedFrom,
        long storedUntil,
        Extent extent) {
    static Part read(ByteBuffer in) {
        return new Part(
                new String(GrowingBuffer.getSized(in), UTF_8),
                in.getLong(),
                in.getLong(),
                in.getInt(),
                in.get() != 0,
                in.getLong(),
                in.getLong(),
                Extent.read(in));
    }

    void write(GrowingBuffer out) {
        out.putSized(name.getBytes(UTF_8));
        out.room(5 * Long.BYTES)
                .putLong(records)
                .putLong(bytes)
                .putInt(generation)
                .put((byte) (stray ? 1 : 0))
                .putLong(storedFrom)
                .putLong(storedUntil);
        extent.write(out);
    }
}
