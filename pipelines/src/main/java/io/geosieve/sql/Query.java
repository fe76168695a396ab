package io.geosieve.sql;

import io.geosieve.sieve.Selection;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A SELECT as it was written. */
record Query(
        Place at,
        boolean distinct,
        List<Item> items,
        List<Relation> from,
        @Nullable Syntax where,
        List<Syntax> groups,
        @Nullable Syntax having,
        List<Order> order,
        @Nullable Limit limit,
        Clauses clauses) {

    record Item(Syntax value, @Nullable String alias, String text) {}

    /** The first relation counts as an inner join without a condition. */
    record Relation(
            String name,
            String alias,
            Selection.Kind kind,
            @Nullable Syntax on,
            @Nullable Window window,
            Place at,
            @Nullable Call call) {}

    /** SYNOPSIS or EVENTS, of the stream that its relation names. */
    record Call(String function, @Nullable String layer, Options options) {}

    /** The size is null for UNBOUNDED. */
    record Window(@Nullable Duration size, boolean inWeeks, Place at) {}

    record Order(Syntax by, boolean descending, boolean nullsFirst) {}

    record Limit(long count, List<Syntax> by, Place at) {}

    /** The expressions that may hold aggregates. */
    Stream<Syntax> results() {
        return Stream.of(
                        items.stream().map(Item::value),
                        Stream.ofNullable(having),
                        order.stream().map(Order::by))
                .flatMap(Function.identity());
    }
}
