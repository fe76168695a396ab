package io.geosieve.track;

import io.geosieve.state.Packer;
import java.util.Arrays;

/** Collects fixes into columns. The arrays are longer than {@link #size}. */
final class FixBuffer {
    String[] entities = new String[0];
    long[] time = new long[0];
    double[] lon = new double[0];
    double[] lat = new double[0];
    double[] altitude = new double[0];
    byte[][] others = new byte[0][];
    int size;

    void add(Fixes from, int row) {
        add(
                from.entities()[row],
                from.time()[row],
                from.lon()[row],
                from.lat()[row],
                from.altitude()[row],
                others(from, row));
    }

    static byte[] others(Fixes from, int row) {
        return from.others().length == 0
                ? Fix.NO_OTHERS
                : Arrays.copyOfRange(from.others(), from.start(row), from.ends()[row]);
    }

    void add(String entity, long at, double x, double y, double z, byte[] rest) {
        if (size == time.length) {
            int capacity = 2 * size + 8;
            entities = Arrays.copyOf(entities, capacity);
            time = Arrays.copyOf(time, capacity);
            lon = Arrays.copyOf(lon, capacity);
            lat = Arrays.copyOf(lat, capacity);
            altitude = Arrays.copyOf(altitude, capacity);
            others = Arrays.copyOf(others, capacity);
        }
        entities[size] = entity;
        time[size] = at;
        lon[size] = x;
        lat[size] = y;
        altitude[size] = z;
        others[size++] = rest;
    }

    /** The fixes so far, which starts this afresh. */
    Fixes take() {
        Packer packed = new Packer();
        int[] ends = new int[size];
        for (int row = 0; row < size; row++) {
            ends[row] = packed.putRaw(others[row], 0, others[row].length).size();
        }
        Fixes fixes = new Fixes(
                Arrays.copyOf(entities, size),
                Arrays.copyOf(time, size),
                Arrays.copyOf(lon, size),
                Arrays.copyOf(lat, size),
                Arrays.copyOf(altitude, size),
                packed.take(),
                ends);
        size = 0;
        return fixes;
    }
}
