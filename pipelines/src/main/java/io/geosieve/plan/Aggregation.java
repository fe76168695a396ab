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
    /** An aggregate that holds on to values, and so has no estimate from a sample. */
    public record Held(Kind kind, Expr argument) implements Serializable {}

    public enum Kind {
        MIN,
        MAX,
        DISTINCT
    }

    public Aggregation withKeys(List<Expr> others) {
        return new Aggregation(others, values, summed, held, aim);
    }

    /** Says which number of a group's state is what. State that was saved under another text is not taken up. */
    public String layout() {
        return Stream.of(
                        keys.stream().map(key -> "key " + ExprText.of(key)),
                        values.stream().map(value -> "sum " + ExprText.of(value)),
                        held.stream().map(each -> each.kind() + " " + ExprText.of(each.argument())))
                .flatMap(Function.identity())
                .collect(Collectors.joining("; "));
    }

    public List<Expr> expressions() {
        return Stream.of(keys, values, held.stream().map(Held::argument).toList())
                .flatMap(List::stream)
                .toList();
    }
}
