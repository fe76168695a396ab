package io.geosieve.plan;

import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where rows, or the partial results of the node below, pass from one thread to another.
 *
 * @param keys of {@link Kind#BY_KEY}: what decides the thread
 * @param order of {@link Kind#GATHER}: null, or the key by which each thread gives its rows, and by which they are merged
 * @param columns those that cross, beginning with any order
 */
public record Exchange(PlanNode input, Kind kind, List<Expr> keys, Expr.@Nullable Input order, List<Expr.Input> columns)
        implements PlanNode {
    public enum Kind {
        /** From the threads that read to the lanes, each of which has some of the keys. */
        BY_KEY,
        /** The same for a key that names an entity. A record without one is rejected. */
        BY_ENTITY,
        /** From all threads to the one merge. */
        GATHER,
        /** Between two halves of a node that are both in the merge. */
        LOCAL
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Exchange(inputs.get(0), kind, keys, order, columns);
    }

    @Override
    public List<Expr> expressions() {
        return Stream.concat(keys.stream(), Stream.ofNullable(order)).toList();
    }

    @Override
    public PlanNode keeping(List<Expr.Input> needed) {
        return new Exchange(
                input,
                kind,
                keys,
                order,
                Stream.concat(Stream.ofNullable(order), needed.stream())
                        .distinct()
                        .toList());
    }

    @Override
    public String describe() {
        return switch (kind) {
            case BY_KEY, BY_ENTITY -> "send to the thread of its " + ExprText.list(keys);
            case GATHER -> "gather from all threads";
            case LOCAL -> "hand over";
        };
    }
}
