package io.geosieve.format.points.bytes;

import io.geosieve.error.InputException;

/** What an input of points may not exceed. */
public final class Limits {
    public static final int RECORD_BYTES = 16 << 20;
    public static final int JSON_DEPTH = 200;

    /** Zipped data may grow to this size freely, and beyond it by {@link #UNZIP_RATIO} at most. */
    static final long UNZIP_FREE_BYTES = 1L << 30;

    static final int UNZIP_RATIO = 200;

    private Limits() {}

    public static InputException recordTooLong(String name) {
        return new InputException(name + ": a record is longer than the limit of " + (RECORD_BYTES >> 20)
                + " MiB. Check that the file is text with one record a line.");
    }
}
