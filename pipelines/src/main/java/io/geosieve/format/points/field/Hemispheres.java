package io.geosieve.format.points.field;

import java.util.List;
import java.util.Locale;

/** Reads the hemisphere of a coordinate from a field of its own, as GPS loggers write it: 73.98,W. */
public final class Hemispheres {
    private static final List<String> OF_LONGITUDE = List.of("E", "EAST", "W", "WEST");
    private static final List<String> OF_LATITUDE = List.of("N", "NORTH", "S", "SOUTH");

    private Hemispheres() {}

    public static boolean isOne(String text, boolean longitude) {
        return sign(text, longitude) != 0;
    }

    /** The signed degrees, in the terms of {@link Numbers}. A minus needs no hemisphere, and contradicts east or north. */
    public static double apply(double degrees, String hemisphere, boolean longitude) {
        int sign = sign(hemisphere, longitude);
        if (!Double.isFinite(degrees) || degrees == 0) {
            return degrees;
        }
        if (sign == 0 && Numbers.isMissing(hemisphere)) {
            return degrees < 0 ? degrees : Double.NaN;
        }
        return sign == 0 || (sign > 0 && degrees < 0) ? Numbers.UNREADABLE : Math.copySign(degrees, sign);
    }

    private static int sign(String text, boolean longitude) {
        int place =
                (longitude ? OF_LONGITUDE : OF_LATITUDE).indexOf(text.strip().toUpperCase(Locale.ROOT));
        return place < 0 ? 0 : place < 2 ? 1 : -1;
    }
}
