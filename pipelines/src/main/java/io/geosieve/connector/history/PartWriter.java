package io.geosieve.connector.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.format.points.parquet.Codecs;
import io.geosieve.format.write.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** Writes one Parquet file of records that come in the order of their keys. */
final class PartWriter implements AutoCloseable {
    /** A lookup reads a page of each column, so pages are small. */
    private static final int PAGE_ROWS = 512;

    static final int GROUP_ROWS = 1 << 15;
    /** Of texts, before any packing: a reader holds a row group unpacked. */
    private static final long GROUP_BYTES = 2 << 20;

    private static final int TRUNCATED_BYTES = 64;

    private final Path path;
    private final int order;
    private final PartSchema schema;
    private final int[] stored;
    private final ValueType[] types;
    private final ParquetProperties properties;
    private final ParquetDiskFile.Output output;
    private final ParquetFileWriter file;
    private final Map<String, String> metadata = new HashMap<>();
    private int groups;
    private @Nullable Group group;

    private final class Group {
        final ColumnChunkPageWriteStore pages = new ColumnChunkPageWriteStore(
                new Codecs().getCompressor(CompressionCodecName.SNAPPY),
                schema.message(),
                HeapByteBufferAllocator.getInstance(),
                TRUNCATED_BYTES,
                true);
        final ColumnWriteStore store = properties.newColumnWriteStore(schema.message(), pages);
        final ColumnWriter[] columns = schema.message().getColumns().stream()
                .map(store::getColumnWriter)
                .toArray(ColumnWriter[]::new);
        final BitSet[] quoted =
                Stream.generate(BitSet::new).limit(stored.length).toArray(BitSet[]::new);
        int rows;
        long textBytes;
    }

    PartWriter(HistoryPlan plan, int order, Path path) throws IOException {
        this.path = path;
        this.order = order;
        schema = new PartSchema(plan);
        stored = plan.stored();
        types = Arrays.stream(stored)
                .mapToObj(column -> plan.column(column).type())
                .toArray(ValueType[]::new);
        ParquetProperties.Builder settings = ParquetProperties.builder()
                .withWriterVersion(ParquetProperties.WriterVersion.PARQUET_2_0)
                .withPageRowCountLimit(PAGE_ROWS)
                .withSizeStatisticsEnabled(false)
                // A lookup reads a whole dictionary, so only a small one is worth having.
                .withDictionaryPageSize(16 << 10)
                .withDictionaryEncoding(false);
        Arrays.stream(stored)
                .filter(column -> plan.column(column).type() == ValueType.TEXT)
                .forEach(column -> settings.withDictionaryEncoding(
                        schema.descriptor(schema.place(column)).getPath()[0], true));
        properties = settings.build();
        output = new ParquetDiskFile.Output(path);
        file = new ParquetFileWriter(
                output,
                schema.message(),
                ParquetFileWriter.Mode.CREATE,
                GROUP_BYTES,
                0,
                TRUNCATED_BYTES,
                TRUNCATED_BYTES,
                true);
        file.start();
    }

    void write(Records records, int row) throws IOException {
        Group open = group == null ? new Group() : group;
        group = open;
        for (int i = 0; i < stored.length; i++) {
            Series values = records.column(stored[i]);
            ColumnWriter column = open.columns[i];
            int defined = stored[i] < HistoryPlan.FIRST_FIELD ? 0 : 1;
            if (values.isNull(row)) {
                column.writeNull(0, 0);
                continue;
            }
            switch (types[i]) {
                case INTEGER, TIME -> column.write(values.integer(row), 0, defined);
                case NUMBER -> column.write(values.number(row), 0, defined);
                case BOOLEAN -> column.write(values.isTrue(row), 0, defined);
                case TEXT, ANY -> {
                    byte[] text = values.text(row).getBytes(UTF_8);
                    open.textBytes += text.length;
                    open.quoted[i].set(open.rows, values.isQuoted(row));
                    column.write(Binary.fromConstantByteArray(text), 0, defined);
                }
                default -> throw new IllegalArgumentException("a stream has no column of the type " + types[i]);
            }
        }
        open.columns[stored.length].write(records.key(order, row), 0, 0);
        open.store.endRecord();
        if (++open.rows == GROUP_ROWS || open.textBytes > GROUP_BYTES) {
            endGroup();
        }
    }

    /** Puts a text into the file's footer. */
    void note(String name, String text) {
        metadata.put(name, text);
    }

    /** Returns the file's size, once it is whole on the disk. */
    long finish() throws IOException {
        endGroup();
        file.end(metadata);
        Disk.sync(path);
        return Files.size(path);
    }

    @Override
    public void close() throws IOException {
        output.close();
    }

    private void endGroup() throws IOException {
        Group full = group;
        group = null;
        if (full != null) {
            file.startBlock(full.rows);
            full.store.flush();
            full.pages.flushToFileWriter(file);
            file.endBlock();
            for (int i = 0; i < stored.length; i++) {
                QuotedRows.put(metadata, groups, stored[i], full.quoted[i]);
            }
            groups++;
        }
    }
}
