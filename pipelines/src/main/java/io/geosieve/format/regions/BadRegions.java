package io.geosieve.format.regions;

/** What is wrong with a region file. {@link RegionFiles} adds the file's name and makes the text safe to print. */
final class BadRegions extends RuntimeException {
    private static final int LONGEST_QUOTE = 60;

    BadRegions(String problem) {
        super(problem);
    }

    /** The same problem, with the place where it was found. */
    BadRegions at(String place) {
        return new BadRegions(place + ": " + getMessage());
    }

    /** Users' text for a message, cut to a readable length. */
    static String quote(String text) {
        return '"' + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + '"';
    }
}
