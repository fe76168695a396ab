package io.geosieve.plan;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Source;
import io.geosieve.stats.Sampling;
import io.geosieve.window.Windows;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The part of a plan that runs in parallel for one scan: on the threads that read it, and perhaps then on lanes by key.
 *
 * @param number counts the branches of the plan from 0
 * @param keyed null if the readers send straight to the merge
 */
public record Branch(int number, Scan scan, @Nullable Exchange keyed, Exchange gather) {
    static Branch of(int number, Exchange gather) {
        return new Branch(
                number,
                gather.flow(Scan.class).findFirst().orElseThrow(),
                gather.input().flow(Exchange.class).findFirst().orElse(null),
                gather);
    }

    /** Where the work of the readers ends. */
    public Exchange afterScan() {
        return keyed == null ? gather : keyed;
    }

    /** The aggregate that the readers begin, if they do. */
    public Optional<Aggregate> aggregate() {
        return afterScan().input() instanceof Aggregate aggregate ? Optional.of(aggregate) : Optional.empty();
    }

    public Optional<Sampling> sampling() {
        return aggregate().map(Aggregate::estimation).map(Aggregate.Estimation::sampling);
    }

    /** The windows that the readers fill, and by which they can tell that a record is late. */
    public Optional<Windows> windows() {
        if (afterScan().input() instanceof Latest latest) {
            return Optional.of(latest.steps());
        }
        return aggregate()
                .map(Aggregate::windowing)
                .filter(windowing -> windowing.time().equals(scan.column(Source.TIME, ValueType.TIME)))
                .map(Aggregate.Windowing::windows);
    }

    /** The node for whose sake rows move by key. */
    public Optional<PlanNode> keyedNode() {
        return keyed == null
                ? Optional.empty()
                : gather.flow().filter(node -> node.inputs().contains(keyed)).findFirst();
    }
}
