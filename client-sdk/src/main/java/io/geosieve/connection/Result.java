package io.geosieve.connection;

import io.geosieve.model.Heading;
import java.util.Optional;

/** What a statement or a followed query gives. One thread reads it, and nothing is fetched that it does not ask for. */
public interface Result extends AutoCloseable {
    /** Empty for a statement that gives no rows. */
    Optional<Heading> heading();

    /** The position from which a reader that has got no row yet would go on. Empty if it would simply begin again. */
    default Optional<String> start() {
        return Optional.empty();
    }

    /** Waits for the next step. */
    Delivery next();

    /** Whether rows keep coming until the reader or the query goes. */
    default boolean isEndless() {
        return false;
    }

    /** Any thread may call it, and more than once. */
    @Override
    default void close() {}
}
