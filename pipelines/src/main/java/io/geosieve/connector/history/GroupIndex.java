package io.geosieve.connector.history;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;

/** Where the pages of one row group lie, and what they may hold. It reads each index when first needed. Not thread-safe. */
final class GroupIndex {
    private final ParquetFileReader reader;
    private final BlockMetaData group;
    private final PartSchema schema;
    private final long leastKey;
    private final long greatestKey;
    private final Extent extent;
    private final OffsetIndex[] offsets;

    /** By column: the least and the greatest value of each page in turn, and of a coordinate its bits. Null until read. */
    private final long[][] bounds;

    /** The rows of a row group from one up to another. */
    record Stretch(int from, int to) {}

    GroupIndex(ParquetFileReader reader, BlockMetaData group, PartSchema schema) {
        this.reader = reader;
        this.group = group;
        this.schema = schema;
        offsets = new OffsetIndex[group.getColumns().size()];
        bounds = new long[offsets.length][];
        leastKey = least(schema.keyPlace()).longValue();
        greatestKey = greatest(schema.keyPlace()).longValue();
        long from = least(HistoryPlan.TIME).longValue();
        long to = greatest(HistoryPlan.TIME).longValue();
        extent = schema.isPlaced()
                ? new Extent(
                        from,
                        to,
                        least(HistoryPlan.LON).doubleValue(),
                        least(HistoryPlan.LAT).doubleValue(),
                        greatest(HistoryPlan.LON).doubleValue(),
                        greatest(HistoryPlan.LAT).doubleValue())
                : Extent.ALL.during(from, to);
    }

    /** Whether it may have records of the extent, and if one is given, of the key. It needs only the file's footer. */
    boolean meets(Extent wanted, OptionalLong key) {
        return (key.isEmpty() || (leastKey <= key.getAsLong() && key.getAsLong() <= greatestKey))
                && extent.meets(wanted);
    }

    /** The same for its pages. Key, time and coordinates have values of one width, so their pages have the same rows. */
    List<Stretch> stretches(Extent wanted, OptionalLong key) throws IOException {
        OffsetIndex pages = offsets(HistoryPlan.TIME);
        long[] keys = key.isPresent() ? bounds(schema.keyPlace()) : null;
        long[] times = bounds(HistoryPlan.TIME);
        boolean boxed = hasBox(wanted);
        List<Stretch> found = new ArrayList<>();
        for (int page = 0; page < pages.getPageCount(); page++) {
            if ((keys == null || (keys[2 * page] <= key.getAsLong() && key.getAsLong() <= keys[2 * page + 1]))
                    && times[2 * page] <= wanted.to()
                    && times[2 * page + 1] >= wanted.from()
                    && (!boxed
                            || (meets(HistoryPlan.LON, page, wanted.west(), wanted.east())
                                    && meets(HistoryPlan.LAT, page, wanted.south(), wanted.north())))) {
                int from = (int) pages.getFirstRowIndex(page);
                if (!found.isEmpty() && found.get(found.size() - 1).to() == from) {
                    from = found.remove(found.size() - 1).from();
                }
                found.add(new Stretch(from, (int) pages.getLastRowIndex(page, group.getRowCount()) + 1));
            }
        }
        return found;
    }

    /** Reads the pages of the file's column at this place that have the rows. */
    ColumnPages read(ParquetDiskFile.Input file, int place, Stretch rows) throws IOException {
        OffsetIndex pages = offsets(place);
        int first = 0;
        while (pages.getLastRowIndex(first, group.getRowCount()) < rows.from()) {
            first++;
        }
        int last = first;
        while (pages.getLastRowIndex(last, group.getRowCount()) < rows.to() - 1) {
            last++;
        }
        return new ColumnPages(
                schema.descriptor(place),
                file.read(group.getColumns().get(place).getStartingPos(), pages.getOffset(0)),
                file.read(pages.getOffset(first), pages.getOffset(last) + pages.getCompressedPageSize(last)),
                rows.from() - (int) pages.getFirstRowIndex(first));
    }

    private boolean hasBox(Extent wanted) {
        return schema.isPlaced() && !wanted.equals(Extent.ALL.during(wanted.from(), wanted.to()));
    }

    private boolean meets(int place, int page, double low, double high) throws IOException {
        long[] bits = bounds(place);
        return Double.longBitsToDouble(bits[2 * page]) <= high && Double.longBitsToDouble(bits[2 * page + 1]) >= low;
    }

    private Number least(int place) {
        return (Number) group.getColumns().get(place).getStatistics().genericGetMin();
    }

    private Number greatest(int place) {
        return (Number) group.getColumns().get(place).getStatistics().genericGetMax();
    }

    private OffsetIndex offsets(int place) throws IOException {
        if (offsets[place] == null) {
            offsets[place] = reader.readOffsetIndex(group.getColumns().get(place));
        }
        return offsets[place];
    }

    private long[] bounds(int place) throws IOException {
        if (bounds[place] == null) {
            ColumnIndex index = reader.readColumnIndex(group.getColumns().get(place));
            List<List<ByteBuffer>> ends = List.of(index.getMinValues(), index.getMaxValues());
            long[] all = new long[2 * ends.get(0).size()];
            Arrays.setAll(
                    all,
                    i -> ends.get(i % 2)
                            .get(i / 2)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .getLong(0));
            bounds[place] = all;
        }
        return bounds[place];
    }
}
