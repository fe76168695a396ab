package io.geosieve.plan;

import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import io.geosieve.stats.Aim;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an aggregate keeps for each group.
 *
 * @param values numbers of which the count, the sum and the average are kept
 * @param summed the values whose sum or average is shown; the others are only counted
 */
public record Aggregation(List<Expr> keys, List<Expr> values, List<Integer> summed, List<Held> held, Aim aim)
        implements Serializable {
    /**
     * An aggregate with a state of its own, which has no estimate from a sample. It passes over a row in which any
     * argument is NULL. Those that differ only in the parameter share their state.
     */
    public record Held(Kind kind, List<Expr> arguments, double parameter) implements Serializable {
        public Held(Kind kind, Expr... arguments) {
            this(kind, List.of(arguments), 0);
        }

        public boolean sharesState(Held other) {
            return kind == other.kind && arguments.equals(other.arguments);
        }
    }

    /** The names are part of the {@link #layout}. */
    public enum Kind {
        MIN,
        MAX,
        DISTINCT,
        /** Of a value and a key. */
        MIN_BY,
        MAX_BY,
        /** The parameter is taken off the count: 1 for a sample, 0 for a population. */
        VARIANCE,
        /** The parameter is the fraction. */
        PERCENTILE,
        APPROX_PERCENTILE,
        /** Of a longitude, a latitude and a key. The parameter is 1 for ascending keys, or -1. */
        LINE;

        /** Whether its one argument is read as a double. */
        public boolean takesNumbers() {
            return this == VARIANCE || this == PERCENTILE || this == APPROX_PERCENTILE;
        }
    }

    public Aggregation withKeys(List<Expr> others) {
        return new Aggregation(others, values, summed, held, aim);
    }

    /** Says which number of a group's state is what. State that was saved under another text is not taken up. */
    public String layout() {
        return Stream.of(
                        keys.stream().map(key -> "key " + ExprText.of(key)),
                        values.stream().map(value -> "sum " + ExprText.of(value)),
                        held.stream().map(each -> each.kind() + " " + ExprText.list(each.arguments())))
                .flatMap(Function.identity())
                .collect(Collectors.joining("; "));
    }

    public List<Expr> expressions() {
        return Stream.of(
                        keys,
                        values,
                        held.stream().flatMap(each -> each.arguments().stream()).toList())
                .flatMap(List::stream)
                .toList();
    }
}
