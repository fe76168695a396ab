package io.geosieve.client;

/**
 * Takes the rows of a subscription, in order and one call at a time. It may block. A connection calls up to 64 listeners
 * at once, so one that serves several subscriptions must be thread-safe.
 */
@FunctionalInterface
public interface RowListener {
    /**
     * Takes a row. Each comes once, whatever fails. An exception ends the subscription, and is passed to {@link #onError}.
     */
    void onRow(Row row);

    /** Rows are missing between the last one and the next, or may be. By default this logs a warning. */
    default void onGap(Gap gap) {
        System.getLogger(RowListener.class.getName()).log(System.Logger.Level.WARNING, gap);
    }

    /** The subscription has ended with an error. By default this logs it. */
    default void onError(RuntimeException error) {
        System.getLogger(RowListener.class.getName())
                .log(System.Logger.Level.ERROR, "a subscription has failed", error);
    }
}
