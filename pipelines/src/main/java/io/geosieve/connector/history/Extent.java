package io.geosieve.connector.history;

import java.io.Serializable;
import java.nio.ByteBuffer;

/** A span of time and a box of coordinates, with their bounds. It is what some records cover, or what a query wants. */
public record Extent(long from, long to, double west, double south, double east, double north) implements Serializable {
    public static final Extent ALL = new Extent(Long.MIN_VALUE, Long.MAX_VALUE, -180, -90, 180, 90);

    /** Of at least one record. */
    static Extent of(Records records, boolean placed) {
        long from = Long.MAX_VALUE;
        long to = Long.MIN_VALUE;
        double[] box = placed ? new double[] {180, 90, -180, -90} : new double[] {-180, -90, 180, 90};
        for (int row = 0; row < records.size(); row++) {
            from = Math.min(from, records.time(row));
            to = Math.max(to, records.time(row));
            for (int axis = 0; placed && axis < 2; axis++) {
                double degrees = records.column(HistoryPlan.LON + axis).number(row);
                box[axis] = Math.min(box[axis], degrees);
                box[axis + 2] = Math.max(box[axis + 2], degrees);
            }
        }
        return new Extent(from, to, box[0], box[1], box[2], box[3]);
    }

    static Extent read(ByteBuffer in) {
        return new Extent(in.getLong(), in.getLong(), in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble());
    }

    void write(GrowingBuffer out) {
        out.room(6 * Long.BYTES)
                .putLong(from)
                .putLong(to)
                .putDouble(west)
                .putDouble(south)
                .putDouble(east)
                .putDouble(north);
    }

    /** The same box at another time. */
    public Extent during(long start, long end) {
        return new Extent(start, end, west, south, east, north);
    }

    boolean holds(long time) {
        return time >= from && time <= to;
    }

    boolean meets(Extent other) {
        return Math.max(from, other.from) <= Math.min(to, other.to)
                && Math.max(west, other.west) <= Math.min(east, other.east)
                && Math.max(south, other.south) <= Math.min(north, other.north);
    }

    Extent union(Extent other) {
        return new Extent(
                Math.min(from, other.from),
                Math.max(to, other.to),
                Math.min(west, other.west),
                Math.min(south, other.south),
                Math.max(east, other.east),
                Math.max(north, other.north));
    }
}
