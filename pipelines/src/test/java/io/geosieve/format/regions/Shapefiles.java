package io.geosieve.format.regions;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes the parts of a Shapefile. */
final class Shapefiles {
    private static final int FIELD_WIDTH = 12;

    private Shapefiles() {}

    static double[] clockwise(double from, double to) {
        return new double[] {from, from, from, to, to, to, to, from, from, from};
    }

    static double[] anticlockwise(double from, double to) {
        return new double[] {from, from, to, from, to, to, from, to, from, from};
    }

    /** The content of a record; without rings, a null shape. A type with heights gets zeros for them. */
    static byte[] shape(int type, double[]... rings) {
        if (rings.length == 0) {
            return new byte[4];
        }
        int points = Arrays.stream(rings).mapToInt(ring -> ring.length / 2).sum();
        ByteBuffer out = ByteBuffer.allocate(44 + 4 * rings.length + 16 * points + (type == 5 ? 0 : 16 + 8 * points));
        out.order(ByteOrder.LITTLE_ENDIAN)
                .putInt(type)
                .position(36)
                .putInt(rings.length)
                .putInt(points);
        int start = 0;
        for (double[] ring : rings) {
            out.putInt(start);
            start += ring.length / 2;
        }
        Arrays.stream(rings).flatMapToDouble(Arrays::stream).forEach(out::putDouble);
        return out.array();
    }

    static byte[] shp(int type, byte[]... shapes) {
        ByteBuffer out = header(
                type, Arrays.stream(shapes).mapToInt(shape -> 8 + shape.length).sum());
        for (int i = 0; i < shapes.length; i++) {
            out.putInt(i + 1).putInt(shapes[i].length / 2).put(shapes[i]);
        }
        return out.array();
    }

    static byte[] shx(int... byteOffsets) {
        ByteBuffer out = header(5, 8 * byteOffsets.length);
        Arrays.stream(byteOffsets).forEach(offset -> out.putInt(offset / 2).putInt(0));
        return out.array();
    }

    /** A table with one field, NAME. */
    static byte[] dbf(char type, int language, byte[]... values) {
        ByteBuffer out =
                ByteBuffer.allocate(65 + values.length * (1 + FIELD_WIDTH)).order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(3)
                .putInt(values.length)
                .putChar((char) 65)
                .putChar((char) (1 + FIELD_WIDTH))
                .put(29, (byte) language);
        out.put(32, "NAME".getBytes(StandardCharsets.US_ASCII))
                .put(43, (byte) type)
                .put(48, (byte) FIELD_WIDTH)
                .put(64, (byte) 13);
        Arrays.fill(out.array(), 65, out.capacity(), (byte) ' ');
        for (int i = 0; i < values.length; i++) {
            out.put(66 + i * (1 + FIELD_WIDTH), values[i], 0, Math.min(FIELD_WIDTH, values[i].length));
        }
        return out.array();
    }

    static byte[] names(String... names) {
        return dbf(
                'C',
                0,
                Arrays.stream(names)
                        .map(name -> name.getBytes(StandardCharsets.UTF_8))
                        .toArray(byte[][]::new));
    }

    private static ByteBuffer header(int type, int contentBytes) {
        ByteBuffer out = ByteBuffer.allocate(100 + contentBytes);
        return out.putInt(9994)
                .putInt(24, out.capacity() / 2)
                .putInt(32, Integer.reverseBytes(type))
                .position(100);
    }
}
