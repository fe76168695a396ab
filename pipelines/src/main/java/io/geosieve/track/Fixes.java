package io.geosieve.track;

/**
 * Positions of moving objects on their way to the tracker that follows them, as columns of equal length.
 *
 * @param altitude NaN where there is none
 * @param others the encoded other columns of all fixes, one after another
 * @param ends where each fix's other columns end
 */
@SuppressWarnings("ArrayRecordComponent")
public record Fixes(
        String[] entities, long[] time, double[] lon, double[] lat, double[] altitude, byte[] others, int[] ends) {
    public int size() {
        return time.length;
    }

    /** Where a fix's other columns begin. */
    public int start(int row) {
        return row == 0 ? 0 : ends[row - 1];
    }
}
