package io.geosieve.format.write;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;

/** A buffered writer that also takes text that is UTF-8 already, which spares a long result two conversions. */
public final class Utf8Writer extends BufferedWriter {
    private static final int BUFFER_CHARS = 1 << 16;

    private final OutputStream stream;

    public Utf8Writer(OutputStream stream) {
        super(new OutputStreamWriter(stream, StandardCharsets.UTF_8), BUFFER_CHARS);
        this.stream = stream;
    }

    void writeUtf8(byte[] text, int length) throws IOException {
        flush();
        stream.write(text, 0, length);
    }
}
