package io.geosieve.operator.sampling;

import java.util.Arrays;

/** For each row of a batch, how many records it stands for in a count, and in a sum. */
public final class Weights {
    public double[] ofCount = new double[0];
    public double[] ofValue = new double[0];
    /** The one region that the sampler found the row in, else a negative number. */
    public int[] innerRegion = new int[0];

    void reserve(int rows) {
        if (ofCount.length < rows) {
            ofCount = new double[2 * rows];
            ofValue = new double[2 * rows];
            innerRegion = new int[2 * rows];
        }
    }

    void fill(int rows, double weight) {

        reserve(rows);
        Arrays.fill(ofCount, 0, rows, weight);
        Arrays.fill(ofValue, 0, rows, weight);
        Arrays.fill(innerRegion, 0, rows, -1);
    }

    void multiply(int rows, double factor) {
        for (int row = 0; row < rows; row++) {
            ofCount[row] *= factor;
            ofValue[row] *= factor;
        }
    }
}
