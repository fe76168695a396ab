package io.geosieve.format.regions;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/** Coordinates that are written as text. */
final class Ordinates {
    private Ordinates() {}

    /** Takes decimal numbers only: Java's own syntax would also read {@code 12d} and {@code 0x1p3}. */
    static double parse(String text) {
        for (int i = 0; i < text.length(); i++) {
            if ("0123456789.-+eE".indexOf(text.charAt(i)) < 0) {
                throw notANumber(text);
            }
        }
        try {
            return JavaDoubleParser.parseDouble(text);
        } catch (NumberFormatException e) {
            throw notANumber(text);
        }
    }

    private static BadRegions notANumber(String text) {
        return new BadRegions("the coordinate " + BadRegions.quote(text) + " is not a number.");
    }
}
