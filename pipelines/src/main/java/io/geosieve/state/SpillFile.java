package io.geosieve.state;

import io.geosieve.error.InputException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/**
 * A temporary file for what outgrows the memory: written once, then read once. Only its owner can read it, and it has no name
 * while it is open, so even a killed process leaves nothing. For one thread.
 */
public final class SpillFile implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 15;

    private final FileChannel file;
    private final DataInputStream in;

    public interface Writing {
        void writeTo(DataOutputStream out) throws IOException;
    }

    public interface Reading<T> {
        T readFrom(DataInputStream in) throws IOException;
    }

    private SpillFile(FileChannel file) {
        this.file = file;
        in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file), BUFFER_BYTES));
    }

    public static SpillFile of(Writing content) {
        try {
            FileChannel file = FileChannel.open(
                    Files.createTempFile("geosieve-spill", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            try {
                DataOutputStream out =
                        new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));
                content.writeTo(out);
                out.flush();
                return new SpillFile(file.position(0));
            } catch (IOException | RuntimeException e) {
                file.close();
                throw e;
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Goes on where the last call ended. */
    public <T> T read(Reading<T> next) {
        try {
            return next.readFrom(in);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static InputException failure(IOException cause) {
        return new InputException(
                "the rows outgrow the memory, and cannot be sorted in " + System.getProperty("java.io.tmpdir") + ": "
                        + cause.getMessage() + ". Name another folder with JAVA_OPTS=-Djava.io.tmpdir=...",
                cause);
    }
}
