package io.geosieve.sql;

import io.geosieve.expr.Expr;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns of any relation but a stream.
 *
 * @param unlisted columns that a star leaves out, and that count only where no other has the name
 */
record ListedColumns(List<String> names, List<Expr> values, Map<String, Expr> unlisted, Optional<StreamColumns> origin)
        implements Namespace {
    ListedColumns(List<String> names, List<Expr> values) {
        this(names, values, Map.of(), Optional.empty());
    }

    @Override
    public List<Expr> called(String name) {
        return IntStream.range(0, names.size())
                .filter(i -> names.get(i).equalsIgnoreCase(name))
                .mapToObj(values::get)
                .toList();
    }

    @Override
    public List<Expr> guessed(String name) {
        return Stream.ofNullable(unlisted.get(name.toLowerCase(Locale.ROOT))).toList();
    }
}
