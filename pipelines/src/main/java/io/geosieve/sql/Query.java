package io.geosieve.sql;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query as it was written. */
sealed interface Query extends From.Source {
    Place at();

    /** The queries right within it. */
    Stream<Query> parts();

    /** Every SELECT in it, itself included. */
    default Stream<Select> selects() {
        return Stream.concat(
                this instanceof Select select ? Stream.of(select) : Stream.empty(), parts().flatMap(Query::selects));
    }

    /** The names of the catalog that it reads, in the order of the text, with repeats. */
    @Override
    default Stream<String> uses() {
        return parts().flatMap(Query::uses);
    }

    /** {@code from} is empty for a SELECT of constants. */
    record Select(
            Place at,
            boolean distinct,
            List<Item> items,
            List<From> from,
            @Nullable Syntax where,
            List<Syntax> groups,
            @Nullable Syntax having,
            List<Syntax.Order> order,
            @Nullable Limit limit,
            Clauses clauses)
            implements Query {
        /** All columns of another query. */
        static Select over(
                Query inner, boolean distinct, List<Syntax.Order> order, @Nullable Limit limit, Clauses clauses) {
            Place at = inner.at();
            return new Select(
                    at,
                    distinct,
                    List.of(new Item(new Syntax.Star(null, at), null, "*")),
                    List.of(From.first(inner, "", at)),
                    null,
                    List.of(),
                    null,
                    order,
                    limit,
                    clauses);
        }

        /** The expressions that may hold aggregates. */
        Stream<Syntax> results() {
            return Stream.of(
                            items.stream().map(Item::value),
                            Stream.ofNullable(having),
                            order.stream().map(Syntax.Order::by))
                    .flatMap(Function.identity());
        }

        boolean aggregates() {
            return !groups.isEmpty()
                    || having != null
                    || results().flatMap(Syntax::all).anyMatch(Aggregates::isAggregate);
        }

        boolean isGrouped() {
            return distinct || aggregates();
        }

        Optional<From.Window> window() {
            return from.stream()
                    .flatMap(relation -> Stream.ofNullable(relation.window()))
                    .findFirst();
        }

        @Override
        public Stream<Query> parts() {
            return Stream.concat(
                    from.stream().flatMap(relation -> relation.source().queries()), subqueries());
        }

        @Override
        public Stream<String> uses() {
            return Stream.concat(
                    from.stream().flatMap(relation -> relation.source().uses()),
                    subqueries().flatMap(Query::uses));
        }

        private Stream<Query> subqueries() {
            return Stream.of(
                            results(),
                            Stream.ofNullable(where),
                            groups.stream(),
                            from.stream().flatMap(relation -> Stream.ofNullable(relation.on())),
                            limit == null ? Stream.<Syntax>empty() : limit.by().stream())
                    .flatMap(Function.identity())
                    .flatMap(Syntax::all)
                    .flatMap(syntax ->
                            syntax instanceof Syntax.Subquery subquery ? Stream.of(subquery.query()) : Stream.empty());
        }
    }

    /** UNION ALL. */
    record Union(Place at, List<Query> terms) implements Query {
        @Override
        public Stream<Query> parts() {
            return terms.stream();
        }
    }

    record Values(Place at, List<List<Syntax>> rows) implements Query {
        @Override
        public Stream<Query> parts() {
            return Stream.empty();
        }
    }

    /** A query that the body can read by name. {@code columns} renames its first columns. */
    record With(Place at, String name, List<String> columns, Query named, Query body) implements Query {
        @Override
        public Stream<Query> parts() {
            return Stream.of(named, body);
        }

        @Override
        public Stream<String> uses() {
            return Stream.concat(named.uses(), body.uses().filter(used -> !used.equals(name)));
        }
    }

    record Item(Syntax value, @Nullable String alias, String text) {}

    record Limit(long count, List<Syntax> by, Place at) {}

    @Override
    default Stream<Query> queries() {
        return Stream.of(this);
    }
}
