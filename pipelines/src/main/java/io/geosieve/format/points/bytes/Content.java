package io.geosieve.format.points.bytes;

import io.geosieve.format.Encodings;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * An opened input.
 *
 * @param text its bytes, unzipped and in an encoding that extends ASCII
 * @param stored the stream below, which tells how much has been read
 * @param verbatim whether both have the same bytes
 */
public record Content(PeekStream text, PeekStream stored, boolean verbatim) {
    private static final int ENCODING_SAMPLE = 512;

    /** Finds the compression by its first bytes, and the encoding too unless it is given. */
    public static Content of(InputStream in, @Nullable Charset encoding) throws IOException {
        PeekStream stored = new PeekStream(in);
        PeekStream text = stored;
        String magic = magic(stored);
        if (magic.startsWith("\u001F\u008B")) {
            text = limited(new Gunzipped(stored), stored);
        } else if (magic.startsWith("PK\u0003\u0004")) {
            text = limited(new OnlyEntry(new ZipInputStream(stored, StandardCharsets.ISO_8859_1)), stored);
        }
        refuseOtherFormats(magic(text));
        if (new String(text.peek(ENCODING_SAMPLE), StandardCharsets.ISO_8859_1).matches("(?s).{257}ustar(\0|  \0).*")) {
            throw new IOException("it is a tar archive. Unpack it and name the folder");
        }
        Charset charset = encoding == null ? Encodings.ofStart(text.peek(ENCODING_SAMPLE)) : encoding;
        // These two are read as they are, and their fields decoded by Lines.text.
        boolean asStored =
                charset.equals(StandardCharsets.UTF_8) || (encoding == null && charset.equals(Encodings.WINDOWS_1252));
        if (!asStored && !magic(text).startsWith("PAR1")) {
            text = new PeekStream(ReaderInputStream.builder()
                    .setReader(new InputStreamReader(text, charset))
                    .setCharset(StandardCharsets.UTF_8)
                    .get());
        }
        return new Content(text, stored, text.equals(stored));
    }

    public boolean isParquet() throws IOException {
        // The byte after the magic starts a page or the footer, and is never text as in a column "PAR1_id".
        String magic = magic(text);
        return magic.startsWith("PAR1") && magic.length() > 4 && magic.charAt(4) < ' ' && magic.charAt(4) != '\t';
    }

    private static String magic(PeekStream in) throws IOException {
        return new String(in.peek(10), StandardCharsets.ISO_8859_1);
    }

    private static void refuseOtherFormats(String magic) throws IOException {
        Map<String, String> tools = Map.of("\u00FD7zXZ", "xz", "(\u00B5/\u00FD", "zstd", "\u001F\u008B", "gzip");
        String tool = magic.startsWith("BZh") && magic.endsWith("1AY&SY") ? "bzip2" : null;
        for (Map.Entry<String, String> entry : tools.entrySet()) {
            tool = magic.startsWith(entry.getKey()) ? entry.getValue() : tool;
        }
        if (tool != null) {
            throw new IOException("it holds " + tool + " data. Unpack it, or pipe it in with " + tool + " -dc");
        }
        if (magic.startsWith("\u00D0\u00CF\u0011\u00E0")) {
            throw spreadsheet();
        }
    }

    private static IOException spreadsheet() {
        return new IOException("it is a spreadsheet. Save it as CSV");
    }

    private static PeekStream limited(InputStream unzipped, PeekStream stored) {
        return new PeekStream(new BulkStream(unzipped) {
            private long total;

            @Override
            protected int produce(byte[] into, int at, int length) throws IOException {
                int read = in.read(into, at, length);
                total += Math.max(read, 0);
                if (total > Limits.UNZIP_FREE_BYTES && total / Limits.UNZIP_RATIO > stored.delivered()) {
                    throw new IOException("it unzips to over 1 GiB and over " + Limits.UNZIP_RATIO
                            + " times its size, which is the limit. If that is meant, unzip it first");
                }
                return read;
            }
        });
    }

    /** The JDK's stream would end without an error where a later member is cut, or has not yet come through a pipe. */
    private static final class Gunzipped extends BulkStream {
        private @Nullable InputStream members;

        Gunzipped(InputStream zipped) {
            super(new BufferedInputStream(zipped, 64 << 10));
        }

        @Override
        protected int produce(byte[] into, int at, int length) throws IOException {
            try {
                if (members == null) {
                    members = GzipCompressorInputStream.builder()
                            .setInputStream(in)
                            .setDecompressConcatenated(true)
                            .setOnMemberEnd(member -> skipPadding())
                            .get();
                }
                return members.read(into, at, length);
            } catch (IOException e) {
                throw new IOException("the gzip data is truncated or damaged. Copy or download the file again", e);
            }
        }

        /** Tape and block devices pad a file with zeros. */
        private void skipPadding() throws IOException {
            do {
                in.mark(1);
            } while (in.read() == 0);
            in.reset();
        }

        @Override
        public void close() throws IOException {
            IOUtils.close(members, in);
        }
    }

    /** The one file in a zip archive. */
    private static final class OnlyEntry extends BulkStream {
        private final ZipInputStream zip;
        private boolean ended;

        OnlyEntry(ZipInputStream zip) throws IOException {
            super(zip);
            this.zip = zip;
            ended = !nextFile();
        }

        private boolean nextFile() throws IOException {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                String name = entry.getName();
                if (name.matches("\\[Content_Types].xml|mimetype|(xl|_rels|docProps)/.*")) {
                    throw spreadsheet();
                }
                if (!entry.isDirectory() && !name.matches("(?i)(.*/)?(\\.|readme|licen[cs]e)[^/]*")) {
                    return true;
                }
            }
            return false;
        }

        @Override
        protected int produce(byte[] into, int at, int length) throws IOException {
            int read = ended ? -1 : zip.read(into, at, length);
            if (read < 0 && !ended && nextFile()) {
                throw new IOException("the archive holds several files. Unzip it and name the folder");
            }
            ended = read < 0;
            return read;
        }
    }
}
