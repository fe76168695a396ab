package io.geosieve.connector.rows;

import io.geosieve.model.RowCodec;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a plan: one entry of its log. It is stored as the number of its first row, its count of rows, a byte
 * of flags, the tags if it has any, and the rows.
 *
 * @param firstRow the number of its first row in the log, counted from 1
 * @param provisional whether its rows are those of open windows, which later rows replace
 * @param tags for each row of a shared plan, the tag of its query; none if the plan is not shared
 * @param rows as {@link RowCodec} writes them, with the cells of the plan's output but for the tag
 */
public record RowEntry(long firstRow, int count, boolean provisional, long[] tags, byte[] rows) {
    private static final int PROVISIONAL = 1;
    private static final int TAGGED = 2;

    /** Reads the buffer to its limit. */
    public static RowEntry of(ByteBuffer in) {
        long firstRow = in.getLong();
        int count = in.getInt();
        int flags = in.get();
        long[] tags = new long[(flags & TAGGED) == 0 ? 0 : count];
        Arrays.setAll(tags, row -> in.getLong());
        byte[] rows = new byte[in.remaining()];
        in.get(rows);
        return new RowEntry(firstRow, count, (flags & PROVISIONAL) != 0, tags, rows);
    }

    public byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(Long.BYTES + Integer.BYTES + 1 + Long.BYTES * tags.length + rows.length);
        out.putLong(firstRow).putInt(count);
        out.put((byte) ((provisional ? PROVISIONAL : 0) | (tags.length > 0 ? TAGGED : 0)));
        Arrays.stream(tags).forEach(out::putLong);
        return out.put(rows).array();
    }

    /** The number of the row after its last. */
    public long endRow() {
        return firstRow + count;
    }

    /** Gives each row with its tag, which is 0 unless the plan is shared. */
    public void forEach(ObjLongConsumer<List<@Nullable Object>> receiver) {
        int row = 0;
        for (List<@Nullable Object> cells : RowCodec.decode(rows)) {
            receiver.accept(cells, tags.length == 0 ? 0 : tags[row++]);
        }
    }
}
