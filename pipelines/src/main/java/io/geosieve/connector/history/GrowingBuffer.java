package io.geosieve.connector.history;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A buffer that grows. */
final class GrowingBuffer {
    private ByteBuffer buffer = ByteBuffer.allocate(1024);

    /** The buffer, with room for so many more bytes. */
    ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(2 * buffer.position() + bytes).put(buffer.flip());
        }
        return buffer;
    }

    void putSized(byte[] bytes) {
        room(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
    }

    static byte[] getSized(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }

    byte[] toArray() {
        return Arrays.copyOf(buffer.array(), buffer.position());
    }
}
