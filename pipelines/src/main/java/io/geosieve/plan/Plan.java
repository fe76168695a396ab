package io.geosieve.plan;

import io.geosieve.data.Column;
import io.geosieve.expr.Source;
import io.geosieve.stats.Budget;
import io.geosieve.stats.Sampling;
import io.geosieve.window.Windows;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a query computes. It is sent to every member with the job.
 *
 * @param id names the plan's job, rates and results
 * @param zone that of the calendar, and of the times in rows
 */
public record Plan(String id, Output root, ZoneId zone) implements Serializable {
    public List<Column> columns() {
        return root.columns();
    }

    /** The columns that tell a row's window and group; none for the rows of records. */
    public List<Integer> keyColumns() {
        return root.keyColumns();
    }

    /** Without those of the inputs that are read whole beforehand, each of which runs as a plan of its own. */
    public List<Branch> branches() {
        List<Exchange> gathers = root.flow(Exchange.class)
                .filter(exchange -> exchange.kind() == Exchange.Kind.GATHER)
                .toList();
        return IntStream.range(0, gathers.size())
                .mapToObj(number -> Branch.of(number, gathers.get(number)))
                .toList();
    }

    /** The aggregate whose input is sampled. A statement has at most one budget. */
    public Optional<Aggregate> sampled() {
        return root.flow(Aggregate.class)
                .filter(aggregate -> aggregate.estimation() != null)
                .findFirst();
    }

    public Optional<Sampling> sampling() {
        return root.flow(Sample.class).map(Sample::sampling).findFirst();
    }

    public Optional<Budget.Latency> latency() {
        return sampling().flatMap(Sampling::latency);
    }

    /** Whether it serves several queries, so that each row ends with the tag of its own. */
    public boolean isShared() {
        return root.cells().stream().anyMatch(cell -> cell.source() == Source.TAG);
    }

    /** The last windows that its rows pass through. */
    public Optional<Windows> windows() {
        return root.flow()
                .map(node -> node instanceof Aggregate aggregate
                        ? aggregate.windows()
                        : node instanceof Latest latest ? latest.steps() : null)
                .filter(Objects::nonNull)
                .reduce((first, second) -> second);
    }

    /** The nodes that keep something from one batch of an endless input to the next, each after its inputs. */
    public List<PlanNode> stateful() {
        return root.flow().filter(Plan::hasState).toList();
    }

    /** The names of the stored layers that it reads. */
    public List<String> layers() {
        return Stream.concat(
                        stored(Stored.Kind.LAYER),
                        root.all(TableFunction.class).flatMap(function -> function.call().layers().stream()))
                .distinct()
                .toList();
    }

    public List<String> tables() {
        return stored(Stored.Kind.TABLE).distinct().toList();
    }

    /** The tree, a node to a line, with what the notes have to add to each. */
    public List<String> explain(Function<PlanNode, String> notes) {
        List<String> lines = new ArrayList<>();
        explain(root, "", notes, lines);
        return lines;
    }

    private static void explain(PlanNode node, String indent, Function<PlanNode, String> notes, List<String> lines) {
        boolean shown = !(node instanceof Exchange exchange && exchange.kind() == Exchange.Kind.LOCAL)
                && !(node instanceof Project project && project.computed().isEmpty());
        if (shown) {
            lines.add(indent + node.describe() + notes.apply(node));
        }
        node.inputs().forEach(input -> explain(input, shown ? indent + "  " : indent, notes, lines));
    }

    private Stream<String> stored(Stored.Kind kind) {
        return root.all(Stored.class).filter(stored -> stored.kind() == kind).map(Stored::name);
    }

    private static boolean hasState(PlanNode node) {
        if (node instanceof Splittable halves) {
            return halves.step() != Step.PARTIAL;
        }
        return !node.isStateless()
                && !node.inputs().isEmpty()
                && !(node instanceof Exchange
                        || node instanceof Sort
                        || node instanceof Union
                        || node instanceof Route
                        || node instanceof Output);
    }
}
