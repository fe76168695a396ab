package io.geosieve.connector.history;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.BitSet;
import java.util.Map;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;

/**
 * Which rows of a Parquet file had a text column as a JSON string, so that "17" comes back as a text and 17 as a number.
 * It is in the footer's metadata and not a column, since users read old and new files as one table.
 */
final class QuotedRows {
    private QuotedRows() {}

    static void put(Map<String, String> metadata, int group, int column, BitSet rows) throws IOException {
        if (!rows.isEmpty()) {
            try (InputStream packed = new DeflaterInputStream(new ByteArrayInputStream(rows.toByteArray()))) {
                metadata.put(key(group, column), Base64.getEncoder().encodeToString(packed.readAllBytes()));
            }
        }
    }

    /** By their place in the row group. */
    static BitSet get(Map<String, String> metadata, int group, int column) {
        String packed = metadata.get(key(group, column));
        if (packed == null) {
            return new BitSet(0);
        }
        try (InputStream bits = new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
            return BitSet.valueOf(bits.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String key(int group, int column) {
        return "geosieve.quoted." + group + "." + column;
    }
}
