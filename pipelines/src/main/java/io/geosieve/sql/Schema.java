package io.geosieve.sql;

import io.geosieve.connector.TextSource;
import java.util.Collection;
import java.util.Optional;

/** What the planner asks of the catalog. Names are in lower case. */
public interface Schema {
    Optional<Definition> find(String name);

    /** Of all layers, tables and streams. It is asked only to suggest one. */
    Collection<String> names();

    /** Throws unless the source can give what a query reads from it. One that plans many queries may remember the answer. */
    default void check(TextSource source) {
        source.check();
    }
}
