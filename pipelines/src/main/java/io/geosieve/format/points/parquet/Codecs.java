package io.geosieve.format.points.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.InputFile;
import org.jspecify.annotations.Nullable;

/** Packs and unpacks pages in pure Java, where the library's own codecs need Hadoop or native code. */
public final class Codecs implements CompressionCodecFactory {
    private static final int MAX_PAGE_BYTES = 256 << 20;

    /** A reader that uses these codecs, and checks the pages' checksums. */
    public static ParquetFileReader open(InputFile file) throws IOException {
        return ParquetFileReader.open(
                file,
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .withCodecFactory(new Codecs())
                        .usePageChecksumVerification(true)
                        .build());
    }

    /** Always Snappy. */
    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        SnappyCompressor snappy = new SnappyCompressor();
        return new BytesInputCompressor() {
            @Override
            public BytesInput compress(BytesInput page) throws IOException {
                byte[] plain = page.toInputStream().readNBytes((int) page.size());
                byte[] packed = new byte[snappy.maxCompressedLength(plain.length)];
                return BytesInput.from(packed, 0, snappy.compress(plain, 0, plain.length, packed, 0, packed.length));
            }

            @Override
            public CompressionCodecName getCodecName() {
                return CompressionCodecName.SNAPPY;
            }

            @Override
            public void release() {}
        };
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        Decompressor decompressor = switch (codec) {
            case SNAPPY -> new SnappyDecompressor();
            case ZSTD -> new ZstdDecompressor();
            case LZ4, LZ4_RAW -> new Lz4Decompressor();
            case GZIP, UNCOMPRESSED -> null;
            default ->
                throw new IllegalArgumentException(
                        codec + " compression is not supported; use Snappy, Zstandard, LZ4 or gzip");
        };
        return new BytesInputDecompressor() {
            @Override
            public BytesInput decompress(BytesInput page, int size) throws IOException {
                // A version-2 page of NULLs has no values, and writers then store no compressed data at all.
                if (size == 0) {
                    return BytesInput.empty();
                }
                return codec == CompressionCodecName.UNCOMPRESSED
                        ? page
                        : BytesInput.from(unpack(codec, decompressor, page, size));
            }

            @Override
            public void decompress(ByteBuffer input, int packedSize, ByteBuffer output, int size) throws IOException {
                output.put(decompress(BytesInput.from(input.slice(input.position(), packedSize)), size)
                        .toInputStream()
                        .readAllBytes());
            }

            @Override
            public void release() {}
        };
    }

    private static byte[] unpack(
            CompressionCodecName codec, @Nullable Decompressor decompressor, BytesInput page, int size)
            throws IOException {
        if (size > MAX_PAGE_BYTES) {
            throw new IOException("a page is larger than the limit of " + (MAX_PAGE_BYTES >> 20) + " MiB");
        }
        byte[] packed = page.toInputStream().readNBytes((int) page.size());
        byte[] bytes = new byte[size];
        int unpacked;
        if (decompressor == null || (codec == CompressionCodecName.LZ4 && hasHadoopFrames(packed))) {
            InputStream source = new ByteArrayInputStream(packed);
            try (InputStream in = decompressor == null
                    ? new GZIPInputStream(source)
                    : new Lz4HadoopStreams(size).createInputStream(source)) {
                unpacked = in.readNBytes(bytes, 0, size);
            }
        } else {
            unpacked = decompressor.decompress(packed, 0, packed.length, bytes, 0, size);
        }
        if (unpacked != size) {
            throw new IOException("a page is shorter than its header says");
        }
        return bytes;
    }

    /**
     * Under the old name LZ4, some writers store Hadoop's frames and some a bare block. A frame starts with its length,
     * which is below 2^28; a block starts with four bits that count its first literals, of which it has at least one.
     */
    private static boolean hasHadoopFrames(byte[] packed) {
        return packed.length > 0 && (packed[0] & 0xF0) == 0;
    }

    @Override
    public void release() {}
}
