package io.geosieve.connector.history;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;

/** Files for the Parquet library. Its own reads an index with a system call for each byte, and stays open after a failed write. */
final class ParquetDiskFile {
    private static final int READ_BYTES = 4096;

    private ParquetDiskFile() {}

    /** It is no channel, which a cancelled query would close for all. */
    static final class Input extends InputStream implements InputFile {
        private final RandomAccessFile file;
        private final long size;
        private final byte[] buffer = new byte[READ_BYTES];
        private long bufferAt;
        private int buffered;
        private long position;

        Input(Path path) throws IOException {
            file = new RandomAccessFile(path.toFile(), "r");
            size = file.length();
        }

        @Override
        public long getLength() {
            return size;
        }

        @Override
        public SeekableInputStream newStream() {
            return new DelegatingSeekableInputStream(this) {
                @Override
                public long getPos() {
                    return position;
                }

                @Override
                public void seek(long to) {
                    position = to;
                }
            };
        }

        @Override
        public int read() throws IOException {
            return isBuffered() || fill() ? buffer[(int) (position++ - bufferAt)] & 0xFF : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count;
            if (isBuffered() || (length < READ_BYTES && fill())) {
                count = (int) Math.min(length, bufferAt + buffered - position);
                System.arraycopy(buffer, (int) (position - bufferAt), into, offset, count);
            } else {
                file.seek(position);
                count = file.read(into, offset, length);
            }
            position += Math.max(0, count);
            return count;
        }

        /** The bytes from one place up to another, past the buffer. */
        byte[] read(long from, long to) throws IOException {
            if (from < 0 || to < from || to > size) {
                throw new EOFException("an index points beyond the file");
            }
            byte[] bytes = new byte[Math.toIntExact(to - from)];
            if (bytes.length > 0) {
                file.seek(from);
                file.readFully(bytes);
            }
            return bytes;
        }

        @Override
        public void close() throws IOException {
            file.close();
        }

        private boolean isBuffered() {
            return position >= bufferAt && position < bufferAt + buffered;
        }

        private boolean fill() throws IOException {
            buffered = 0;
            bufferAt = position;
            file.seek(position);
            buffered = Math.max(0, file.read(buffer));
            return buffered > 0;
        }
    }

    static final class Output extends PositionOutputStream implements OutputFile {
        private final OutputStream file;
        private final OutputStream out;
        private long position;

        Output(Path path) throws IOException {
            file = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW);
            out = new BufferedOutputStream(file, 1 << 16);
        }

        @Override
        public PositionOutputStream create(long blockSize) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int value) throws IOException {
            out.write(value);
            position++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
            position += length;
        }

        @Override
        public void flush() throws IOException {
            out.flush();
        }

        @Override
        public void close() throws IOException {
            try (file) {
                out.flush();
            }
        }
    }
}
