package io.geosieve.connector.history;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.error.InputException;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.format.points.parquet.Codecs;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.jspecify.annotations.Nullable;

/** One Parquet file of a part. It is opened when it is read, also after it was closed. Thread-safe. */
final class PartFile {
    private final HistoryPlan plan;
    private final PartSchema schema;
    private final List<Path> places;
    private final String name;
    private final Consumer<PartFile> onUse;
    private @Nullable Open open;

    private record Open(ParquetDiskFile.Input input, ParquetFileReader reader, List<GroupIndex> groups) {}

    private interface Reading<T> {
        T from(Open file) throws IOException;
    }

    /** It is at one of the places, of which messages name the first. */
    PartFile(HistoryPlan plan, PartSchema schema, List<Path> places, String name, Consumer<PartFile> onUse) {
        this.plan = plan;
        this.schema = schema;
        this.places = places;
        this.name = name;
        this.onUse = onUse;
    }

    String name() {
        return name;
    }

    /** What {@link PartWriter#note} wrote; empty if nothing. */
    String note(String key) {
        return use(file -> file.reader().getFileMetaData().getKeyValueMetaData().getOrDefault(key, ""));
    }

    /** The row groups that may have records of the extent, and if one is given, of the key. */
    int[] groups(Extent wanted, OptionalLong key) {
        return use(file -> {
            int[] found = new int[file.groups().size()];
            int count = 0;
            for (int group = 0; group < found.length; group++) {
                if (file.groups().get(group).meets(wanted, key)) {
                    found[count++] = group;
                }
            }
            return Arrays.copyOf(found, count);
        });
    }

    /** Of a row group, the records of the pages that may have some of the extent; with a key, only those that have it. */
    Records read(int group, Extent wanted, OptionalLong key, int[] columns) {
        Records records = new Records(plan.width(), columns);
        for (GroupIndex.Stretch pages : use(file -> file.groups().get(group).stretches(wanted, key))) {
            GroupIndex.Stretch rows = key.isPresent() ? narrow(group, pages, key.getAsLong()) : pages;
            int first = records.grow(rows.to() - rows.from());
            for (int i = 0; i < columns.length && first < records.size(); i++) {
                ValueType type = plan.column(columns[i]).type();
                Series values = records.column(columns[i]);
                decode(group, schema.place(columns[i]), rows, type, values, first);
                if (type == ValueType.TEXT || type == ValueType.ANY) {
                    int column = columns[i];
                    use(file -> QuotedRows.get(file.reader().getFileMetaData().getKeyValueMetaData(), group, column))
                            .get(rows.from(), rows.to())
                            .stream()
                            .forEach(row -> values.quote(first + row));
                }
            }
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

    /** To the rows that have the key. */
    private GroupIndex.Stretch narrow(int group, GroupIndex.Stretch rows, long key) {
        int count = rows.to() - rows.from();
        Series keys = new Series().reserve(count);
        decode(group, schema.keyPlace(), rows, ValueType.INTEGER, keys, 0);
        int from = 0;
        while (from < count && keys.integer(from) < key) {
            from++;
        }
        int to = from;
        while (to < count && keys.integer(to) == key) {
            to++;
        }
        return new GroupIndex.Stretch(rows.from() + from, rows.from() + to);
    }

    /** Only the reading of the bytes holds other threads up. */
    private void decode(int group, int place, GroupIndex.Stretch rows, ValueType type, Series out, int first) {
        ColumnPages pages = use(file -> file.groups().get(group).read(file.input(), place, rows));
        try {
            pages.decode(type, out, first, first + rows.to() - rows.from());
        } catch (IOException | RuntimeException e) {
            throw damaged(e);
        }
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
                    places.get(0)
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
                places.get(0) + " cannot be read (" + Excerpt.of(String.valueOf(cause.getMessage()))
                        + "). If it is damaged, restore it from a backup",
                cause);
    }

    private Open open() throws IOException {
        ParquetDiskFile.Input input = find();
        try {
            ParquetFileReader reader = Codecs.open(input);
            return new Open(
                    input,
                    reader,
                    reader.getRowGroups().stream()
                            .map(group -> new GroupIndex(reader, group, schema))
                            .toList());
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
                return new ParquetDiskFile.Input(places.get(attempt % places.size()));
            } catch (FileNotFoundException e) {
                missing = e;
            }
        }
        throw missing;
    }
}
