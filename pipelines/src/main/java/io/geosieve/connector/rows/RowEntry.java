package io.geosieve.connector.rows;

import io.geosieve.model.RowCodec;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a plan: one entry of its log. It is stored as the number of its first row, its count of rows, a byte
 * of flags, the watermark, the tags if it has any, and the rows.
 *
 * @param firstRow the number of its first row in the log, counted from 1
 * @param provisional whether its rows are those of open windows, which later rows replace
 * @param watermark the event time before which any later row of the log is late; {@code Long.MIN_VALUE} if none is known
 * @param tags for each row of a shared plan, the tag of its query; none if the plan is not shared
 * @param rows as {@link RowCodec} writes them, with the cells of the plan's output but for the tag
 */
public record RowEntry(long firstRow, int count, boolean provisional, long watermark, long[] tags, byte[] rows) {
    private static final int PROVISIONAL = 1;
    private static final int TAGGED = 2;

    /** Reads the buffer to its limit. */
    public static RowEntry of(ByteBuffer in) {
        long firstRow = in.getLong();
        int count = in.getInt();
        int flags = in.get();
        long watermark = in.getLong();
        long[] tags = new long[(flags & TAGGED) == 0 ? 0 : count];
        Arrays.setAll(tags, row -> in.getLong());
        byte[] rows = new byte[in.remaining()];
        in.get(rows);
        return new RowEntry(firstRow, count, (flags & PROVISIONAL) != 0, watermark, tags, rows);
    }

    public byte[] toBytes() {
        ByteBuffer out =
                ByteBuffer.allocate(2 * Long.BYTES + Integer.BYTES + 1 + Long.BYTES * tags.length + rows.length);
        out.putLong(firstRow).putInt(count);
        out.put((byte) ((provisional ? PROVISIONAL : 0) | (tags.length > 0 ? TAGGED : 0)));
        out.putLong(watermark);
        Arrays.stream(tags).forEach(out::putLong);
        return out.put(rows).array();
    }

    RowEntry numberedFrom(long row) {
        return new RowEntry(row, count, provisional, watermark, tags, rows);
    }

    /** The number of the row after its last. */
    public long endRow() {
        return firstRow + count;
    }

    /** Whether it has a row of one of these queries, whose tags are sorted. That of a plan that is not shared always has. */
    boolean hasAny(long[] wanted) {
        return tags.length == 0 || Arrays.stream(tags).anyMatch(tag -> Arrays.binarySearch(wanted, tag) >= 0);
    }

    /** Gives each row with its tag, which is 0 unless the plan is shared. */
    public void forEach(ObjLongConsumer<List<@Nullable Object>> receiver) {
        int row = 0;
        for (List<@Nullable Object> cells : RowCodec.decode(rows)) {
            receiver.accept(cells, tags.length == 0 ? 0 : tags[row++]);
        }
    }
}
