package io.geosieve.sql;

import io.geosieve.plan.Join;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A relation in a FROM, as it was written. The first counts as an inner join without a condition.
 *
 * @param alias empty if it has no name
 * @param columns new names for its first columns
 */
record From(
        Source source,
        String alias,
        List<String> columns,
        Join.Kind kind,
        @Nullable Syntax on,
        @Nullable Window window,
        Place at) {
    static From first(Source source, String alias, Place at) {
        return new From(source, alias, List.of(), Join.Kind.INNER, null, null, at);
    }

    /** What gives rows. */
    interface Source {
        /** The names of the catalog that it reads. */
        Stream<String> uses();

        /** The queries that it is, or has as arguments. */
        Stream<Query> queries();
    }

    /** A stream, layer, table or view, or a query of a WITH. */
    record Named(String name) implements Source {
        @Override
        public Stream<String> uses() {
            return Stream.of(name);
        }

        @Override
        public Stream<Query> queries() {
            return Stream.empty();
        }
    }

    /** A table function, in upper case. */
    record Call(String function, List<Source> arguments, Options options) implements Source {
        @Override
        public Stream<String> uses() {
            return arguments.stream().flatMap(Source::uses);
        }

        @Override
        public Stream<Query> queries() {
            return arguments.stream().flatMap(Source::queries);
        }
    }

    /** The size is null for UNBOUNDED. */
    record Window(@Nullable Duration size, boolean inWeeks, Place at) {}
}
