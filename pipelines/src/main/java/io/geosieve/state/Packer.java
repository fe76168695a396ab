package io.geosieve.state;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing buffer of bytes, for a {@link ByteBuffer} to read. */
public final class Packer {
    private static final byte[] NO_BYTES = new byte[0];

    private ByteBuffer buffer = ByteBuffer.allocate(256);

    public static long varying(ByteBuffer in) {
        long bits = 0;
        for (int shift = 0, next = -1; next < 0; shift += 7) {
            next = in.get();
            bits |= (next & 0x7FL) << shift;
        }
        return (bits >>> 1) ^ -(bits & 1);
    }

    public static int count(ByteBuffer in) {
        return Math.toIntExact(varying(in));
    }

    public static byte[] bytes(ByteBuffer in) {
        int length = count(in);
        byte[] bytes = length == 0 ? NO_BYTES : new byte[length];
        in.get(bytes);
        return bytes;
    }

    public static String text(ByteBuffer in) {
        return new String(bytes(in), StandardCharsets.UTF_8);
    }

    public static void floats(ByteBuffer in, float[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = in.getFloat();
        }
    }

    public int size() {
        return buffer.position();
    }

    /** The content, which starts this afresh. */
    public byte[] take() {
        byte[] bytes = Arrays.copyOf(buffer.array(), size());
        buffer.clear();
        return bytes;
    }

    public Packer putByte(int value) {
        room(1).put((byte) value);
        return this;
    }

    public Packer putInt(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public Packer putFloat(float value) {
        room(Float.BYTES).putFloat(value);
        return this;
    }

    public Packer putFloats(float[] values) {
        ByteBuffer out = room(Float.BYTES * values.length);
        for (float value : values) {
            out.putFloat(value);
        }
        return this;
    }

    public Packer putDouble(double value) {
        room(Double.BYTES).putDouble(value);
        return this;
    }

    /** In as few bytes as its size allows. */
    public Packer putVarying(long value) {
        ByteBuffer out = room(10);
        long bits = (value << 1) ^ (value >> 63);
        for (; (bits & ~0x7FL) != 0; bits >>>= 7) {
            out.put((byte) (bits | 0x80));
        }
        out.put((byte) bits);
        return this;
    }

    public Packer putBytes(byte[] bytes) {
        return putVarying(bytes.length).putRaw(bytes, 0, bytes.length);
    }

    public Packer putText(String text) {
        return putBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    public Packer putRaw(byte[] bytes, int from, int to) {
        room(to - from).put(bytes, from, to - from);
        return this;
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(2 * (size() + bytes)).put(buffer.flip());
        }
        return buffer;
    }
}
