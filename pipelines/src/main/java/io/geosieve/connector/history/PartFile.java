package io.geosieve.connector.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.error.InputException;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.format.points.parquet.Codecs;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.filter2.columnindex.RowRanges;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.filter2.statisticslevel.StatisticsFilter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.internal.filter2.columnindex.ColumnIndexFilter;
import org.apache.parquet.io.api.GroupConverter;
import org.jspecify.annotations.Nullable;

/** One Parquet file of a part. It is opened when it is read, also after it was closed. Thread-safe. */
final class PartFile {
    private final HistoryPlan plan;
    private final PartSchema schema;
    private final HistoryFolder folder;
    private final String part;
    private final int order;
    private final Consumer<PartFile> onUse;
    private @Nullable Open open;

    /** The least and the greatest key of each row group are in {@code keys}. */
    private record Open(ParquetFileReader reader, long[] keys, Set<ColumnPath> paths, GroupConverter converter) {}

    private interface Reading<T> {
        T from(Open file) throws IOException;
    }

    PartFile(
            HistoryPlan plan,
            PartSchema schema,
            HistoryFolder folder,
            String part,
            int order,
            Consumer<PartFile> onUse) {
        this.plan = plan;
        this.schema = schema;
        this.folder = folder;
        this.part = part;
        this.order = order;
        this.onUse = onUse;
    }

    String name() {
        return part + "/" + order;
    }

    /** The row groups that may have records of the extent, and if one is given, of the key. */
    int[] groups(Extent wanted, OptionalLong key) {
        FilterPredicate test = test(wanted, key);
        return use(file -> IntStream.range(0, file.keys().length / 2)
                .filter(group -> key.isEmpty()
                        || (file.keys()[2 * group] <= key.getAsLong() && key.getAsLong() <= file.keys()[2 * group + 1]))
                .filter(group -> !StatisticsFilter.canDrop(
                        test, file.reader().getRowGroups().get(group).getColumns()))
                .toArray());
    }

    /** Of a row group, the records of the pages that may have some of the extent; with a key, only those that have it. */
    Records read(int group, Extent wanted, OptionalLong key, int[] columns) {
        Records records = new Records(plan.width(), columns);
        List<ColumnDescriptor> needed = Stream.concat(
                        Arrays.stream(columns).mapToObj(schema::column),
                        key.isPresent() ? Stream.of(schema.key()) : Stream.empty())
                .toList();
        Optional<Pages> found = use(file -> pages(file, group, test(wanted, key), needed));
        try {
            found.ifPresent(pages -> decode(pages, key, records));
        } catch (RuntimeException e) {
            throw damaged(e);
        }
        return records;
    }

    synchronized void close() {
        Open was = open;
        open = null;
        try {
            if (was != null) {
                was.reader().close();
            }
        } catch (IOException e) {
            System.getLogger(PartFile.class.getName()).log(System.Logger.Level.DEBUG, "a file did not close", e);
        }
    }

    /** {@code places} are those of its rows in the row group. */
    private record Pages(ColumnReadStoreImpl columns, int rows, RowRanges places, IntFunction<BitSet> quoted) {}

    private Optional<Pages> pages(Open file, int group, FilterPredicate test, List<ColumnDescriptor> needed)
            throws IOException {
        ParquetFileReader reader = file.reader();
        // The reader keeps the indexes of the columns that were requested when it first met the group.
        reader.setRequestedSchema(schema.message());
        RowRanges rows = ColumnIndexFilter.calculateRowRanges(
                FilterCompat.get(test),
                reader.getColumnIndexStore(group),
                file.paths(),
                reader.getRowGroups().get(group).getRowCount());
        reader.setRequestedSchema(needed);
        PageReadStore pages = rows.rowCount() == 0 ? null : reader.readFilteredRowGroup(group, rows);
        Map<String, String> metadata = reader.getFileMetaData().getKeyValueMetaData();
        return Optional.ofNullable(pages)
                .map(read -> new Pages(
                        new ColumnReadStoreImpl(
                                read,
                                file.converter(),
                                schema.message(),
                                reader.getFileMetaData().getCreatedBy()),
                        (int) read.getRowCount(),
                        rows,
                        column -> QuotedRows.get(metadata, group, column)));
    }

    private void decode(Pages pages, OptionalLong key, Records records) {
        int skipped = 0;
        int count = pages.rows();
        if (key.isPresent()) {
            ColumnReader keys = pages.columns().getColumnReader(schema.key());
            for (count = 0; skipped + count < pages.rows() && keys.getLong() <= key.getAsLong(); keys.consume()) {
                skipped += keys.getLong() < key.getAsLong() ? 1 : 0;
                count += keys.getLong() == key.getAsLong() ? 1 : 0;
            }
        }
        records.grow(count);
        for (int column : count == 0 ? new int[0] : records.present()) {
            ColumnReader reader = pages.columns().getColumnReader(schema.column(column));
            int defined = schema.column(column).getMaxDefinitionLevel();
            for (int row = 0; row < skipped; row++, reader.consume()) {
                if (reader.getCurrentDefinitionLevel() == defined) {
                    reader.skip();
                }
            }
            decode(reader, defined, plan.column(column).type(), records.column(column), count);
            quote(pages.quoted().apply(column), pages.places(), skipped, records.column(column), count);
        }
    }

    private static void quote(BitSet quoted, RowRanges places, int skipped, Series values, int count) {
        PrimitiveIterator.OfLong place = places.iterator();
        for (int row = -skipped; row < count && !quoted.isEmpty(); row++) {
            if (quoted.get((int) place.nextLong()) && row >= 0) {
                values.quote(row);
            }
        }
    }

    private static void decode(ColumnReader reader, int defined, ValueType type, Series values, int count) {
        for (int row = 0; row < count; row++, reader.consume()) {
            if (reader.getCurrentDefinitionLevel() == defined) {
                switch (type) {
                    case INTEGER -> values.setInteger(row, reader.getLong());
                    case TIME -> values.setTime(row, reader.getLong());
                    case NUMBER -> values.setNumber(row, reader.getDouble());
                    case BOOLEAN -> values.setBoolean(row, reader.getBoolean());
                    case TEXT, ANY ->
                        values.setText(row, new String(reader.getBinary().getBytesUnsafe(), UTF_8));
                    default -> throw new IllegalArgumentException("a stream has no column of the type " + type);
                }
            }
        }
    }

    private FilterPredicate test(Extent wanted, OptionalLong key) {
        FilterPredicate test = FilterApi.and(
                FilterApi.gtEq(FilterApi.longColumn("time"), wanted.from()),
                FilterApi.ltEq(FilterApi.longColumn("time"), wanted.to()));
        if (plan.placed() && !wanted.equals(Extent.ALL.during(wanted.from(), wanted.to()))) {
            test = FilterApi.and(
                    test,
                    FilterApi.and(
                            between("lon", wanted.west(), wanted.east()),
                            between("lat", wanted.south(), wanted.north())));
        }
        return key.isEmpty()
                ? test
                : FilterApi.and(FilterApi.eq(FilterApi.longColumn(PartSchema.KEY), key.getAsLong()), test);
    }

    /** A little wider, since the library tells 0.0 from -0.0. */
    private static FilterPredicate between(String column, double low, double high) {
        return FilterApi.and(
                FilterApi.gtEq(FilterApi.doubleColumn(column), Math.nextDown(low)),
                FilterApi.ltEq(FilterApi.doubleColumn(column), Math.nextUp(high)));
    }

    private <T> T use(Reading<T> reading) {
        try {
            synchronized (this) {
                if (open == null) {
                    open = open();
                }
                return reading.from(open);
            }
        } catch (FileNotFoundException e) {
            throw new InputException(
                    folder.live(part, order)
                            + " is missing. If a query has run for long, its records may have expired or been compacted, or a DELETE has rewritten them: run it again. Else restore the file from a backup",
                    e);
        } catch (IOException | RuntimeException e) {
            close();
            throw damaged(e);
        } finally {
            onUse.accept(this);
        }
    }

    private InputException damaged(Exception cause) {
        return new InputException(
                folder.live(part, order) + " cannot be read (" + Excerpt.of(String.valueOf(cause.getMessage()))
                        + "). If it is damaged, restore it from a backup",
                cause);
    }

    private Open open() throws IOException {
        ParquetDiskFile.Input input = find();
        try {
            ParquetFileReader reader = Codecs.open(input);
            List<BlockMetaData> groups = reader.getRowGroups();
            long[] keys = groups.stream()
                    .map(group -> group.getColumns()
                            .get(group.getColumns().size() - 1)
                            .getStatistics())
                    .flatMapToLong(range -> LongStream.of((Long) range.genericGetMin(), (Long) range.genericGetMax()))
                    .toArray();
            Set<ColumnPath> paths =
                    schema.message().getPaths().stream().map(ColumnPath::get).collect(Collectors.toSet());
            return new Open(reader, keys, paths, new DummyRecordConverter(schema.message()).getRootConverter());
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
    }

    /** A file moves to the top when it is committed, and aside when it is replaced. */
    private ParquetDiskFile.Input find() throws IOException {
        FileNotFoundException missing = new FileNotFoundException();
        for (int attempt = 0; attempt < 4; attempt++) {
            try {
                return new ParquetDiskFile.Input(
                        attempt % 2 == 0 ? folder.live(part, order) : folder.aside(part, order));
            } catch (FileNotFoundException e) {
                missing = e;
            }
        }
        throw missing;
    }
}
