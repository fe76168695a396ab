package io.geosieve.plan.rule;

import static java.util.Objects.requireNonNull;

import io.geosieve.expr.Expr;
import io.geosieve.plan.Exchange;
import io.geosieve.plan.Over;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Scan;
import io.geosieve.plan.Splittable;
import io.geosieve.plan.Step;
import io.geosieve.plan.TableFunction;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides where each node runs. Rows stay on the threads that read them for as long as the nodes are stateless, move once
 * to lanes by key if a node asks for that, and end in the one merge. An aggregate is split, so that only its groups move.
 */
final class AddExchanges {
    private enum Place {
        READERS,
        LANES,
        MERGE
    }

    /** {@code order} is the key by which each lane gives its rows, if the input ends. */
    private record Placed(PlanNode node, Place place, Expr.@Nullable Input order) {
        PlanNode gathered() {
            return place == Place.MERGE ? node : new Exchange(node, Exchange.Kind.GATHER, List.of(), order, List.of());
        }
    }

    private AddExchanges() {}

    static PlanNode apply(PlanNode root) {
        return place(root).gathered();
    }

    private static Placed place(PlanNode node) {
        if (node.inputs().isEmpty()) {
            return new Placed(node, node instanceof Scan ? Place.READERS : Place.MERGE, null);
        }
        Placed first = place(node.inputs().get(0));
        if (node instanceof Splittable whole) {
            Exchange.Kind kind = first.place() == Place.MERGE ? Exchange.Kind.LOCAL : Exchange.Kind.GATHER;
            Exchange between = new Exchange(whole.at(Step.PARTIAL, first.node()), kind, List.of(), null, List.of());
            return new Placed(whole.at(Step.FINAL, between), Place.MERGE, null);
        }
        if (node.isStateless()) {
            return new Placed(on(node, first.node()), first.place(), first.order());
        }
        if (first.place() == Place.READERS && node instanceof TableFunction function) {
            Exchange byKey = new Exchange(
                    first.node(),
                    Exchange.Kind.BY_ENTITY,
                    List.of(requireNonNull(function.call().key())),
                    null,
                    List.of());
            return new Placed(on(node, byKey), Place.LANES, node.ends() ? TableFunction.key(node.relation()) : null);
        }
        if (node instanceof Over over
                && over.release() == null
                && !over.partition().isEmpty()) {
            if (first.place() == Place.READERS) {
                return new Placed(
                        on(node, new Exchange(first.node(), Exchange.Kind.BY_KEY, over.partition(), null, List.of())),
                        Place.LANES,
                        null);
            }
            if (first.place() == Place.LANES
                    && first.node()
                            .flow(Exchange.class)
                            .allMatch(dealt -> dealt.kind() == Exchange.Kind.BY_KEY
                                    && over.partition().containsAll(dealt.keys()))) {
                return new Placed(on(node, first.node()), Place.LANES, null);
            }
        }
        return new Placed(on(node, first.gathered()), Place.MERGE, null);
    }

    private static PlanNode on(PlanNode node, PlanNode first) {
        return node.withInputs(
                Stream.concat(Stream.of(first), node.inputs().stream().skip(1).map(AddExchanges::apply))
                        .toList());
    }
}
