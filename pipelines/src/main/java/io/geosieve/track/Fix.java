package io.geosieve.track;

import io.geosieve.format.points.field.Numbers;
import java.util.Arrays;

/** One position of an entity. It is mutable so that a tracker needs no object for each; those in nodes never change. */
public final class Fix {
    public static final byte[] NO_OTHERS = new byte[0];

    long time;
    double lon;
    double lat;
    double altitude;
    /** Of the latitude. */
    double cos;

    float speed;
    float heading;
    int twin;
    byte[] others = NO_OTHERS;
    FixRegions whereabouts = FixRegions.NOWHERE;

    public Fix set(long time, double lon, double lat, double altitude, byte[] others, FixRegions whereabouts) {
        this.time = time;
        this.lon = lon;
        this.lat = lat;
        this.altitude = altitude;
        this.others = others;
        this.whereabouts = whereabouts;
        cos = Sphere.cos(lat);
        speed = Float.NaN;
        heading = Float.NaN;
        twin = 0;
        return this;
    }

    public long time() {
        return time;
    }

    public double lon() {
        return lon;
    }

    public double lat() {
        return lat;
    }

    /** In the input's unit; NaN if there is none. */
    public double altitude() {
        return altitude;
    }

    /** In metres a second since the fix before, to the millimetre; NaN if unknown. */
    public double speed() {
        return Math.rint(speed * 1e3) / 1e3;
    }

    /** In degrees clockwise from north, to the hundredth; NaN until the entity has moved. */
    public double heading() {
        return Math.rint(heading * 1e2) / 1e2 % 360;
    }

    /** How many earlier fixes of the entity have the same time, which only kept noise allows. */
    public int twin() {
        return twin;
    }

    public FixRegions whereabouts() {
        return whereabouts;
    }

    /** Whether both stand for the same accepted fix of one entity. */
    public boolean isAt(Fix other) {
        return time == other.time && twin == other.twin;
    }

    Fix copy() {
        return new Fix().take(this);
    }

    @SuppressWarnings("ReferenceEquality")
    Fix take(Fix other) {
        time = other.time;
        lon = other.lon;
        lat = other.lat;
        altitude = other.altitude;
        cos = other.cos;
        speed = other.speed;
        heading = other.heading;
        twin = other.twin;
        // A track's last fix is an old object. The collector has work for each reference that is stored there.
        if (!Arrays.equals(others, other.others)) {
            others = other.others;
        }
        if (whereabouts != other.whereabouts) {
            whereabouts = other.whereabouts;
        }
        return this;
    }

    /** NaN also for "ground", which does not tell how high the airfield lies. */
    double measuredAltitude() {
        return Numbers.isGround(altitude) ? Double.NaN : altitude;
    }
}
