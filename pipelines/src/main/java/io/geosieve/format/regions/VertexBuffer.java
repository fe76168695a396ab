package io.geosieve.format.regions;

import java.util.Arrays;

/** Collects the vertices of one ring after another. */
final class VertexBuffer {
    private final RegionLimits limits;
    private double[] xy = new double[256];
    private int length;

    VertexBuffer(RegionLimits limits) {
        this.limits = limits;
    }

    void add(double x, double y) {
        limits.checkFeatureVertices(length / 2 + 1);
        if (length == xy.length) {
            xy = Arrays.copyOf(xy, 2 * length);
        }
        xy[length++] = x;
        xy[length++] = y;
    }

    /** The vertices since the last call, x and y in turn. */
    double[] take() {
        double[] ring = Arrays.copyOf(xy, length);
        length = 0;
        return ring;
    }
}
