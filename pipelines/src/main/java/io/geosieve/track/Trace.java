package io.geosieve.track;

import io.geosieve.error.InputException;
import io.geosieve.format.points.field.Excerpt;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The fixes of one entity in a file, in the order of their coming. */
final class Trace {
    /** A fix is its time, then the bits of its longitude, latitude and altitude: adding one touches one cache line. */
    private static final int WIDTH = 4;

    private static final int[] NO_ENDS = new int[0];

    final String entity;
    private long[] fixes = new long[WIDTH];
    private byte[] others = Fix.NO_OTHERS;
    private int[] ends = NO_ENDS;
    private int size;

    Trace(String entity) {
        this.entity = entity;
    }

    int size() {
        return size;
    }

    long time(int fix) {
        return fixes[WIDTH * fix];
    }

    double lon(int fix) {
        return Double.longBitsToDouble(fixes[WIDTH * fix + 1]);
    }

    double lat(int fix) {
        return Double.longBitsToDouble(fixes[WIDTH * fix + 2]);
    }

    double altitude(int fix) {
        return Double.longBitsToDouble(fixes[WIDTH * fix + 3]);
    }

    byte[] others(int fix) {
        return ends.length == 0 ? Fix.NO_OTHERS : Arrays.copyOfRange(others, end(fix - 1), ends[fix]);
    }

    /** Returns by how many bytes it has grown. Either every fix has other columns, or none. */
    long add(Fixes from, int row) {
        int length = from.ends()[row] - from.start(row);
        long grown = reserve(1, length);
        int at = WIDTH * size;
        fixes[at] = from.time()[row];
        fixes[at + 1] = Double.doubleToRawLongBits(from.lon()[row]);
        fixes[at + 2] = Double.doubleToRawLongBits(from.lat()[row]);
        fixes[at + 3] = Double.doubleToRawLongBits(from.altitude()[row]);
        if (length > 0) {
            System.arraycopy(from.others(), from.start(row), others, end(size - 1), length);
            ends[size] = end(size - 1) + length;
        }
        size++;
        return grown;
    }

    void write(DataOutput out) throws IOException {
        int length = end(size - 1);
        ByteBuffer bytes = ByteBuffer.allocate(bytes(size, length));
        bytes.asLongBuffer().put(fixes, 0, WIDTH * size);
        bytes.position(Long.BYTES * WIDTH * size)
                .put(others, 0, length)
                .asIntBuffer()
                .put(ends, 0, length == 0 ? 0 : size);
        out.writeInt(size);
        out.writeInt(length);
        out.write(bytes.array());
    }

    /** Adds the fixes that another has written. */
    void append(DataInput in) throws IOException {
        int count = in.readInt();
        int length = in.readInt();
        ByteBuffer bytes = ByteBuffer.allocate(bytes(count, length));
        in.readFully(bytes.array());
        reserve(count, length);
        int base = end(size - 1);
        bytes.asLongBuffer().get(fixes, WIDTH * size, WIDTH * count);
        bytes.position(Long.BYTES * WIDTH * count).get(others, base, length);
        for (int fix = 0; length > 0 && fix < count; fix++) {
            ends[size + fix] = base + bytes.getInt();
        }
        size += count;
    }

    private static int bytes(int count, int length) {
        return Math.toIntExact((long) count * (Long.BYTES * WIDTH + (length == 0 ? 0 : Integer.BYTES)) + length);
    }

    private int end(int fix) {
        return fix < 0 || ends.length == 0 ? 0 : ends[fix];
    }

    private long reserve(int count, int length) {
        if (length == 0 && WIDTH * (size + count) <= fixes.length) {
            return 0;
        }
        long before = footprint();
        if (WIDTH * (size + count) > fixes.length) {
            fixes = Arrays.copyOf(fixes, capacity((long) WIDTH * (size + count)));
        }
        if (length > 0 && size + count > ends.length) {
            ends = Arrays.copyOf(ends, capacity((long) size + count));
        }
        if (length > others.length - end(size - 1)) {
            others = Arrays.copyOf(others, capacity((long) end(size - 1) + length));
        }
        return footprint() - before;
    }

    private int capacity(long needed) {
        if (needed > Integer.MAX_VALUE / 2) {
            throw new InputException(
                    "the entity " + Excerpt.of(entity) + " has too many fixes for one run. Split the input by time");
        }
        return (int) (2 * needed);
    }

    private long footprint() {
        return (long) Long.BYTES * fixes.length + (long) Integer.BYTES * ends.length + others.length;
    }
}
