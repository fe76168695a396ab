package io.geosieve.state;

import io.geosieve.error.InputException;

/** How much memory the state of one query may take. */
public final class Heap {
    /** A group's name and its entry in a map; and at the end of a window, its estimates and row. */
    public static final int BYTES_PER_NAME = 160;

    /** Tables double when they grow, and the old one is alive meanwhile. */
    private static final int SHARES = 5;

    private Heap() {}

    /** In bytes; never more than one array of doubles can hold. */
    public static long share() {
        return Math.min(Runtime.getRuntime().maxMemory() / SHARES, 1L << 32);
    }

    public static InputException exceeded(String what, String advice) {
        return new InputException(
                what + ", more than this heap holds. " + advice + ", or give it more memory with JAVA_OPTS=-Xmx...");
    }
}
