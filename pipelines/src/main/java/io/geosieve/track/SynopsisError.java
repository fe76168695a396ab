package io.geosieve.track;

import java.util.Arrays;
import java.util.List;

/** Measures how far the accepted fixes of whole tracks lie from their synopses, at the same time. For one thread. */
public final class SynopsisError {
    private long[] times = new long[0];
    private double[] places = new double[0];
    private int pending;
    private long count;
    private double squares;
    private double largest;

    /** In metres. */
    public double largest() {
        return largest;
    }

    /** The root of the mean squared error, in metres. */
    public double rmse() {
        return count == 0 ? 0 : Math.sqrt(squares / (double) count);
    }

    public void add(SynopsisError other) {
        count += other.count;
        squares += other.squares;
        largest = Math.max(largest, other.largest);
    }

    void note(Fix fix) {
        if (pending == times.length) {
            times = Arrays.copyOf(times, 2 * pending + 1024);
            places = Arrays.copyOf(places, 3 * times.length);
        }
        times[pending] = fix.time;
        places[3 * pending] = fix.lon;
        places[3 * pending + 1] = fix.lat;
        places[3 * pending++ + 2] = fix.cos;
    }

    /** Holds the fixes noted since the last call against their synopsis. */
    void measure(List<TrackNode> synopsis) {
        for (int fix = 0, after = 0; fix < pending; fix++) {
            while (after + 1 < synopsis.size() && synopsis.get(after).fix().time < times[fix]) {
                after++;
            }
            double error = error(
                    fix,
                    synopsis.get(Math.max(0, after - 1)).fix(),
                    synopsis.get(after).fix());
            for (int twin = after + 1;
                    error > 0 && twin < synopsis.size() && synopsis.get(twin).fix().time == times[fix];
                    twin++) {
                error = Math.min(
                        error,
                        error(fix, synopsis.get(twin).fix(), synopsis.get(twin).fix()));
            }
            squares += error * error;
            largest = Math.max(largest, error);
        }
        count += pending;
        pending = 0;
    }

    private double error(int fix, Fix from, Fix to) {
        double left = to.time == from.time ? 0 : (double) (to.time - times[fix]) / (double) (to.time - from.time);
        double east = Sphere.wrap(Sphere.wrap(to.lon - places[3 * fix]) - left * Sphere.wrap(to.lon - from.lon));
        double lat = to.lat - left * (to.lat - from.lat);
        double north = lat - places[3 * fix + 1];
        double cos = places[3 * fix + 2];
        return Sphere.metres(east, north, cos * (Math.abs(north) < 1e-2 && cos > 0.1 ? cos : Sphere.cos(lat)));
    }
}
