package io.geosieve.sql;

import io.geosieve.expr.Expr;
import java.util.List;
import java.util.Optional;

/** The columns of one relation, by name. Names ignore case. */
interface Namespace {
    /** Those that a star stands for. */
    List<String> names();

    /** The columns that are known to have the name. */
    List<Expr> called(String name);

    /** What the name means if no relation has such a column. */
    default List<Expr> guessed(String name) {
        return List.of();
    }

    /** Whether a star cannot list its columns, since any key of a record is one. */
    default boolean isOpen() {
        return false;
    }

    /** The stream from which it takes the roles that it does not name itself. */
    default Optional<StreamColumns> origin() {
        return Optional.empty();
    }
}
