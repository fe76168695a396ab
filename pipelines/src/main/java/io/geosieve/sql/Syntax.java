package io.geosieve.sql;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. */
sealed interface Syntax {
    Place at();

    /** This and everything in it. */
    default Stream<Syntax> all() {
        return Stream.concat(Stream.of(this), parts().flatMap(Syntax::all));
    }

    /** The expressions right within it. Those of a subquery belong to that. */
    default Stream<Syntax> parts() {
        return Stream.empty();
    }

    /** The conditions that AND joins. */
    default List<Syntax> conjuncts() {
        return this instanceof Apply apply && apply.function().equals("AND")
                ? apply.arguments().stream()
                        .flatMap(part -> part.conjuncts().stream())
                        .toList()
                : List.of(this);
    }

    /** The value is null, a Long, a Double, a String or a Boolean. */
    record Literal(@Nullable Object value, Place at) implements Syntax {}

    record Interval(Duration length, Place at) implements Syntax {}

    /** The parts between the dots. */
    record Name(List<String> path, Place at) implements Syntax {
        String last() {
            return path.get(path.size() - 1);
        }

        String dotted() {
            return String.join(".", path);
        }
    }

    /** All columns, or those of one relation. */
    record Star(@Nullable String relation, Place at) implements Syntax {}

    /** A function in upper case, or an operator as SQL writes it. */
    record Apply(String function, List<Syntax> arguments, Place at) implements Syntax {
        @Override
        public Stream<Syntax> parts() {
            return arguments.stream();
        }

        static Apply of(String function, Place at, Syntax... arguments) {
            return new Apply(function, List.of(arguments), at);
        }
    }

    /** A query that stands for a value. Only IN has a subject. */
    record Subquery(Kind kind, Query query, @Nullable Syntax subject, Place at) implements Syntax {
        enum Kind {
            VALUE,
            EXISTS,
            IN
        }

        @Override
        public Stream<Syntax> parts() {
            return Stream.ofNullable(subject);
        }
    }

    /** A window function. Its call is no aggregate of the SELECT, and so is not among its parts, but the call's arguments are. */
    record Over(Apply call, @Nullable Syntax filter, Frame frame, Place at) implements Syntax {
        @Override
        public Stream<Syntax> parts() {
            return Stream.of(
                            call.parts(),
                            Stream.ofNullable(filter),
                            frame.partition().stream(),
                            frame.order().stream().map(Order::by))
                    .flatMap(Function.identity());
        }
    }

    /** The rows that a window function sees. {@code edges} is null where the text gives none. */
    record Frame(
            List<Syntax> partition,
            List<Order> order,
            @Nullable Edges edges) {}

    /** {@code rows} is false for RANGE. */
    record Edges(boolean rows, Edge from, Edge to) {}

    /** {@code direction} is -1 for PRECEDING, 0 for CURRENT ROW and 1 for FOLLOWING. The offset is null for UNBOUNDED and CURRENT ROW. */
    record Edge(int direction, @Nullable Syntax offset) {}

    record Order(Syntax by, boolean descending, boolean nullsFirst) {}
}
