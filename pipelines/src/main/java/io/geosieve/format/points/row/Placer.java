package io.geosieve.format.points.row;

import io.geosieve.data.Batch;
import io.geosieve.format.crs.CrsProjection;
import io.geosieve.format.points.field.Times;
import org.jspecify.annotations.Nullable;

/** Checks a record's coordinates and time, and stores them as WGS 84 degrees and an instant. One thread uses it. */
public final class Placer {
    /** What a ship reports when it does not know its position. */
    private static final double UNKNOWN_LON = 181;

    private static final double UNKNOWN_LAT = 91;

    /** No projected system has an easting or a northing beyond these many metres, but for a few with a zone's number in front. */
    private static final double MOST_EASTING = 6.1e7;

    private static final double MOST_NORTHING = 2.1e7;

    private final @Nullable CrsProjection projection;
    private final boolean wraps;
    private final double scale;
    private final RepeatedHour repeatedHour;
    private final double[] lonLat = new double[2];
    private boolean wrapped;
    private boolean skipped;

    public Placer(RecordLayout layout) {
        CrsProjection shared = layout.projection();
        projection = shared == null ? null : shared.copy();
        wraps = layout.wraps();
        scale = layout.degreeScale();
        repeatedHour = layout.repeatedHour();
    }

    /** Takes NaN as missing and infinity as unreadable. Returns why the row is rejected, if it is. */
    public @Nullable Fault place(double x, double y, Batch batch, int row) {
        if (projection == null && Math.abs(x) <= 180 && Math.abs(y) <= 90) {
            batch.lon()[row] = x;
            batch.lat()[row] = y;
            return null;
        }
        Fault fault = convert(x, y);
        batch.lon()[row] = lonLat[0];
        batch.lat()[row] = lonLat[1];
        return fault;
    }

    /** Whether a longitude was brought down from over 180 since the last call. */
    public boolean takeWrap() {
        if (!wrapped) {
            return false;
        }
        wrapped = false;
        return true;
    }

    private @Nullable Fault convert(double x, double y) {
        if (Double.isInfinite(x) || Double.isInfinite(y)) {
            return Fault.BAD_COORDINATE;
        }
        if (Double.isNaN(x) || Double.isNaN(y)) {
            return Fault.MISSING_COORDINATE;
        }
        if (projection != null) {
            boolean valid =
                    projection.toLonLat(x, y, lonLat) && Math.abs(lonLat[0]) <= 180 && Math.abs(lonLat[1]) <= 90;
            return valid ? null : Fault.OUT_OF_RANGE;
        }
        if (scale != 1) {
            lonLat[0] = x / scale;
            lonLat[1] = y / scale;
            return Math.abs(lonLat[0]) <= 180 && Math.abs(lonLat[1]) <= 90 ? null : Fault.OUT_OF_RANGE;
        }
        if (Math.abs(x) > MOST_EASTING || Math.abs(y) > MOST_NORTHING) {
            return Fault.SCALED;
        }
        if (wraps && x > 180 && x <= 360 && x != UNKNOWN_LON && Math.abs(y) <= 90) {
            // Rounding makes 286.01 the very double that -73.99 is, which matters on a border.
            lonLat[0] = Math.rint((x - 360) * 1e12) / 1e12;
            lonLat[1] = y;
            wrapped = true;
            return null;
        }
        if (Math.abs(x) <= 90 && Math.abs(y) <= 180 && y != UNKNOWN_LAT) {
            return Fault.SWAPPED;
        }
        return Math.abs(x) > 1000 && Math.abs(y) > 1000 ? Fault.PROJECTED : Fault.OUT_OF_RANGE;
    }

    /** Stores a result of {@link Numbers}, or returns why it is no altitude. */
    public static @Nullable Fault altitude(double height, Batch batch, int row) {
        batch.altitude()[row] = height;
        if (Double.isFinite(height)) {
            return null;
        }
        return Double.isNaN(height) ? Fault.MISSING_ALTITUDE : Fault.BAD_ALTITUDE;
    }

    /**
     * Stores the last result of {@code times}, or returns why it is no time.
     *
     * @param before the time of the record before the batch's first, or {@link Times#MISSING}
     */
    public @Nullable Fault time(long result, Times times, long before, long offset, Batch batch, int row) {
        batch.time()[row] = result;
        long shift = times.clock().takeShift();
        skipped = shift < 0;
        if (Times.isTime(result) && shift > 0) {
            long previous = row == 0 ? before : batch.time()[row - 1];
            batch.time()[row] = repeatedHour.choose(offset, previous, result, result + shift);
            return Times.isTime(batch.time()[row]) ? null : repeatedHour.open();
        }
        if (Times.isTime(result)) {
            return null;
        }
        if (result == Times.MISSING || result == Times.DATE_ONLY) {
            return result == Times.MISSING ? Fault.MISSING_TIME : Fault.DATE_ONLY;
        }
        return result == Times.AMBIGUOUS ? Fault.AMBIGUOUS_TIME : Fault.BAD_TIME;
    }

    /** Whether the last time was one that a change of the clocks skips. */
    public boolean wasSkipped() {
        return skipped;
    }
}
