package io.geosieve.plan;

import io.geosieve.expr.Expr;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One step of a query. A column is known by the {@link #relation} of the node that makes it, and stays visible above that
 * node unless a node between hides it. So no node lists what it passes on, except those that must store or send rows.
 */
public sealed interface PlanNode extends Serializable
        permits Scan,
                Stored,
                Values,
                Sample,
                Filter,
                Project,
                Join,
                IntervalJoin,
                Aggregate,
                Changes,
                Latest,
                Route,
                TableFunction,
                Over,
                Sort,
                Union,
                Exchange,
                Output {
    /** The relation of a node that makes no column. */
    int NONE = -1;

    List<PlanNode> inputs();

    /** The same node on as many other inputs. */
    PlanNode withInputs(List<PlanNode> inputs);

    /** One line for EXPLAIN. */
    String describe();

    /** Unique in its plan. */
    default int relation() {
        return NONE;
    }

    /** What it computes from the rows of its inputs. */
    default List<Expr> expressions() {
        return List.of();
    }

    /** The same node for readers that need only these columns. A node that reads, stores or sends rows notes them. */
    default PlanNode keeping(List<Expr.Input> needed) {
        return this;
    }

    /** Whether it has a last row. */
    default boolean ends() {
        return inputs().stream().allMatch(PlanNode::ends);
    }

    /** Whether it makes each batch of rows from one batch of its first input alone, so that any thread can run it. */
    default boolean isStateless() {
        return false;
    }

    /** The inputs whose rows flow through it. Any other is read whole before the first row, as the table of a join is. */
    default List<PlanNode> flowingInputs() {
        return inputs();
    }

    /** This node and all below it, each after its inputs. */
    default Stream<PlanNode> all() {
        return collect(PlanNode::inputs, new ArrayList<>()).stream();
    }

    default <N extends PlanNode> Stream<N> all(Class<N> kind) {
        return all().filter(kind::isInstance).map(kind::cast);
    }

    /** Like {@link #all()}, along the {@link #flowingInputs}. */
    default Stream<PlanNode> flow() {
        return collect(PlanNode::flowingInputs, new ArrayList<>()).stream();
    }

    default <N extends PlanNode> Stream<N> flow(Class<N> kind) {
        return flow().filter(kind::isInstance).map(kind::cast);
    }

    /** The first node from here down that is not stateless. */
    default PlanNode belowStateless() {
        return isStateless() ? inputs().get(0).belowStateless() : this;
    }

    default boolean makes(Expr.Input column) {
        if (relation() == column.relation()) {
            return true;
        }
        for (PlanNode input : inputs()) {
            if (input.makes(column)) {
                return true;
            }
        }
        return false;
    }

    /** Whether its columns are enough to compute the expression. */
    default boolean covers(Expr expr) {
        return expr.inputs().allMatch(this::makes);
    }

    default PlanNode mapInputs(UnaryOperator<PlanNode> change) {
        List<PlanNode> changed = new ArrayList<>(inputs());
        changed.replaceAll(change);
        return changed.isEmpty() ? this : withInputs(List.copyOf(changed));
    }

    /** Applies the change to every node, from the leaves up. */
    default PlanNode rewrite(UnaryOperator<PlanNode> change) {
        return change.apply(mapInputs(input -> input.rewrite(change)));
    }

    /** Says what the saved state of its operator holds, and in which order. State that was saved under another text is refused. */
    default String stateLayout() {
        return "";
    }

    /** Nested streams would cost more than the rest of a rule, which counts where a script has thousands of queries. */
    private List<PlanNode> collect(Function<PlanNode, List<PlanNode>> below, List<PlanNode> nodes) {
        for (PlanNode input : below.apply(this)) {
            input.collect(below, nodes);
        }
        nodes.add(this);
        return nodes;
    }
}
