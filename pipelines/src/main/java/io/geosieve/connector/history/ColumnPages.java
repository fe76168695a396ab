package io.geosieve.connector.history;

import static java.util.Objects.requireNonNull;

import io.airlift.compress.Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * The packed pages that hold a stretch of one column, as {@link PartWriter} writes them. The library's column reader would
 * take longer to set up than a lookup's few values take to decode, so this uses its decoders of single pages.
 *
 * @param dictionary the column's dictionary page, or no bytes
 * @param skipped how many rows of the first page lie before the stretch
 */
record ColumnPages(ColumnDescriptor column, byte[] dictionary, byte[] pages, int skipped) {
    private static final Decompressor SNAPPY = new SnappyDecompressor();

    /** Sets the rows of the series from one up to another. They must be NULL. */
    void decode(ValueType type, Series out, int from, int to) throws IOException {
        Dictionary words = dictionary.length == 0 ? null : readDictionary();
        ByteArrayInputStream in = new ByteArrayInputStream(pages);
        for (int row = from - skipped; row < to; ) {
            PageHeader header = Util.readPageHeader(in);
            DataPageHeaderV2 page = header.getData_page_header_v2();
            int start = checked(header, pages, in);
            int levelBytes = page.getDefinition_levels_byte_length();
            RunLengthBitPackingHybridDecoder levels = page.getNum_nulls() == 0
                    ? null
                    : new RunLengthBitPackingHybridDecoder(1, new ByteArrayInputStream(pages, start, levelBytes));
            if (page.getNum_nulls() == page.getNum_rows()) {
                row += page.getNum_rows();
                continue;
            }
            Encoding encoding = Encoding.valueOf(page.getEncoding().name());
            ValuesReader values = encoding.usesDictionary()
                    ? encoding.getDictionaryBasedValuesReader(column, ValuesType.VALUES, requireNonNull(words))
                    : encoding.getValuesReader(column, ValuesType.VALUES);
            values.initFromPage(
                    page.getNum_values(),
                    ByteBufferInputStream.wrap(unpack(header, pages, start, levelBytes, page.isIs_compressed())));
            if (row < from) {
                int present = 0;
                for (int i = row; levels != null && i < from; i++) {
                    present += levels.readInt();
                }
                values.skip(levels == null ? from - row : present);
            }
            int end = Math.min(to, row + page.getNum_rows());
            decode(values, levels, type, out, Math.max(row, from), end);
            row = end;
        }
    }

    private static void decode(
            ValuesReader values,
            @Nullable RunLengthBitPackingHybridDecoder levels,
            ValueType type,
            Series out,
            int from,
            int to)
            throws IOException {
        for (int row = from; row < to; row++) {
            if (levels == null || levels.readInt() != 0) {
                switch (type) {
                    case INTEGER -> out.setInteger(row, values.readLong());
                    case TIME -> out.setTime(row, values.readLong());
                    case NUMBER -> out.setNumber(row, values.readDouble());
                    case BOOLEAN -> out.setBoolean(row, values.readBoolean());
                    case TEXT, ANY ->
                        out.setText(row, new String(values.readBytes().getBytesUnsafe(), StandardCharsets.UTF_8));
                    default -> throw new IllegalArgumentException("a stream has no column of the type " + type);
                }
            }
        }
    }

    private Dictionary readDictionary() throws IOException {
        ByteArrayInputStream in = new ByteArrayInputStream(dictionary);
        PageHeader header = Util.readPageHeader(in);
        BytesInput words = BytesInput.from(unpack(header, dictionary, checked(header, dictionary, in), 0, true));
        return Encoding.PLAIN.initDictionary(
                column,
                new DictionaryPage(words, header.getDictionary_page_header().getNum_values(), Encoding.PLAIN));
    }

    /** Moves the stream over the body of the page whose header it has just given, and returns where in the bytes that begins. */
    private static int checked(PageHeader header, byte[] bytes, ByteArrayInputStream in) throws IOException {
        int start = bytes.length - in.available();
        in.skipNBytes(header.getCompressed_page_size());
        CRC32 crc = new CRC32();
        crc.update(bytes, start, header.getCompressed_page_size());
        if ((int) crc.getValue() != header.getCrc()) {
            throw new IOException("a page's checksum is wrong");
        }
        return start;
    }

    /** The values of a page. They follow its levels, which are never packed. */
    private static ByteBuffer unpack(PageHeader header, byte[] bytes, int start, int levelBytes, boolean packed) {
        int length = header.getCompressed_page_size() - levelBytes;
        if (!packed) {
            return ByteBuffer.wrap(bytes, start + levelBytes, length).slice();
        }
        byte[] plain = new byte[SnappyDecompressor.getUncompressedLength(bytes, start + levelBytes)];
        SNAPPY.decompress(bytes, start + levelBytes, length, plain, 0, plain.length);
        return ByteBuffer.wrap(plain);
    }
}
