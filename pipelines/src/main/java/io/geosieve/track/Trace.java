package io.geosieve.track;

import io.geosieve.error.InputException;
import io.geosieve.format.points.field.Excerpt;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;

/** The fixes of one entity in a file, in the order of their coming. */
final class Trace {
    /** A fix is its time, then the bits of its longitude, latitude and altitude: adding one touches one cache line. */
    private static final int WIDTH = 4;

    /** Of a page. Only the first grows, so that a long trace is never copied, and has little room to spare. */
    private static final int PAGE_FIXES = 64;

    private static final int[] NO_ENDS = new int[0];

    final String entity;
    private long[][] pages = {new long[WIDTH]};

    /** The last of the pages. */
    private long[] page = pages[0];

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
        return word(fix, 0);
    }

    double lon(int fix) {
        return Double.longBitsToDouble(word(fix, 1));
    }

    double lat(int fix) {
        return Double.longBitsToDouble(word(fix, 2));
    }

    double altitude(int fix) {
        return Double.longBitsToDouble(word(fix, 3));
    }

    byte[] others(int fix) {
        return ends.length == 0 ? Fix.NO_OTHERS : Arrays.copyOfRange(others, end(fix - 1), ends[fix]);
    }

    /** Returns by how many bytes it has grown. Either every fix has other columns, or none. */
    long add(Fixes from, int row) {
        int length = from.ends()[row] - from.start(row);
        long grown = reserveFix() + (length == 0 ? 0 : reserveOthers(1, length));
        int at = WIDTH * (size % PAGE_FIXES);
        page[at] = from.time()[row];
        page[at + 1] = Double.doubleToRawLongBits(from.lon()[row]);
        page[at + 2] = Double.doubleToRawLongBits(from.lat()[row]);
        page[at + 3] = Double.doubleToRawLongBits(from.altitude()[row]);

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
        LongBuffer words = bytes.asLongBuffer();
        for (int first = 0; first < size; first += PAGE_FIXES) {
            words.put(pages[first / PAGE_FIXES], 0, WIDTH * Math.min(PAGE_FIXES, size - first));
        }
        bytes.position(Long.BYTES * WIDTH * size)
                .put(others, 0, length)
                .asIntBuffer()
                .put(ends, 0, length == 0 ? 0 : size);
        out.writeInt(size);
        out.writeInt(length);
        out.write(bytes.array());
    }

    /** Adds the fixes that another has written, and returns itself. */
    Trace append(DataInput in) throws IOException {
        int count = in.readInt();
        int length = in.readInt();
        ByteBuffer bytes = ByteBuffer.allocate(bytes(count, length));
        in.readFully(bytes.array());
        if (length > 0) {
            reserveOthers(count, length);
        }
        int base = end(size - 1);
        LongBuffer words = bytes.asLongBuffer();
        bytes.position(Long.BYTES * WIDTH * count).get(others, base, length);
        for (int fix = 0; length > 0 && fix < count; fix++) {
            ends[size + fix] = base + bytes.getInt();
        }
        for (int fix = 0; fix < count; fix++) {
            reserveFix();
            words.get(page, WIDTH * (size++ % PAGE_FIXES), WIDTH);
        }
        return this;
    }

    private static int bytes(int count, int length) {
        return Math.toIntExact((long) count * (Long.BYTES * WIDTH + (length == 0 ? 0 : Integer.BYTES)) + length);
    }

    private int end(int fix) {
        return fix < 0 || ends.length == 0 ? 0 : ends[fix];
    }

    private long word(int fix, int part) {
        return pages[fix / PAGE_FIXES][WIDTH * (fix % PAGE_FIXES) + part];
    }

    /** Returns the bytes that it has added. */
    private long reserveFix() {
        if (size % PAGE_FIXES != 0 || size == 0) {
            if (WIDTH * (size % PAGE_FIXES) < page.length) {
                return 0;
            }
            page = Arrays.copyOf(page, 2 * page.length);
            pages[0] = page;
            return (long) Long.BYTES * page.length / 2;
        }
        if (size / PAGE_FIXES == pages.length) {
            pages = Arrays.copyOf(pages, capacity((long) WIDTH * size) / WIDTH / PAGE_FIXES);
        }
        page = new long[WIDTH * PAGE_FIXES];
        pages[size / PAGE_FIXES] = page;
        return (long) Long.BYTES * (page.length + 3);
    }

    private long reserveOthers(int count, int length) {
        long before = othersBytes();
        if (size + count > ends.length) {
            ends = Arrays.copyOf(ends, capacity((long) size + count));
        }
        if (length > others.length - end(size - 1)) {
            others = Arrays.copyOf(others, capacity((long) end(size - 1) + length));
        }
        return othersBytes() - before;
    }

    private int capacity(long needed) {
        if (needed > Integer.MAX_VALUE / 2) {
            throw new InputException(
                    "the entity " + Excerpt.of(entity) + " has too many fixes for one run. Split the input by time");
        }
        return (int) (2 * needed);
    }

    private long othersBytes() {
        return (long) Integer.BYTES * ends.length + others.length;
    }
}
