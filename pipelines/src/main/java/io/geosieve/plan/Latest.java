package io.geosieve.plan;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import io.geosieve.expr.Source;
import io.geosieve.options.Quantities;
import io.geosieve.window.Windows;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Each entity's latest row, after every step of event time in which the input has a row.
 *
 * @param condition what that row must meet to be shown. It hides no newer row, as a filter would.
 * @param computed what is computed from the row and stored
 * @param columns the input's columns that are stored beside those
 * @param routedBy the columns in whose literals the queries of a shared plan differ
 */
public record Latest(
        int relation,
        Step step,
        PlanNode input,
        Expr entity,
        Expr time,
        Windows steps,
        Expr condition,
        List<Assignment> computed,
        List<Expr.Input> columns,
        List<Expr> routedBy)
        implements PlanNode, Splittable {
    public Expr.Input column(Source kind, ValueType type) {
        return Expr.Input.of(relation, kind, type);
    }

    public Latest routedBy(PlanNode other, List<Expr> literals) {
        return new Latest(relation, step, other, entity, time, steps, condition, computed, columns, literals);
    }

    /** The columns that a stored row shows. */
    public List<Expr.Input> shown() {
        return Stream.concat(computed.stream().map(Assignment::column), columns.stream())
                .toList();
    }

    /** The cells of a stored row: the entity, whether it is shown, what it shows, its literals, and its time. */
    public List<Expr> stored() {
        return Stream.of(
                        List.of(entity, condition),
                        computed.stream().map(Assignment::value).toList(),
                        columns,
                        routedBy,
                        List.of(time))
                .<Expr>flatMap(List::stream)
                .toList();
    }

    @Override
    public PlanNode at(Step part, PlanNode other) {
        return new Latest(relation, part, other, entity, time, steps, condition, computed, columns, routedBy);
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return at(step, inputs.get(0));
    }

    @Override
    public List<Expr> expressions() {
        return step == Step.FINAL ? List.of() : stored();
    }

    @Override
    public PlanNode keeping(List<Expr.Input> needed) {
        return step != Step.WHOLE
                ? this
                : new Latest(
                        relation,
                        step,
                        input,
                        entity,
                        time,
                        steps,
                        condition,
                        computed,
                        needed.stream().filter(input::makes).toList(),
                        routedBy);
    }

    @Override
    public String describe() {
        return step == Step.PARTIAL
                ? "keep the latest record of each " + ExprText.of(entity)
                : "show the latest records every " + Quantities.spell(Duration.ofMillis(steps.every())) + " in "
                        + steps.zone() + (condition instanceof Expr.Constant ? "" : ", if " + ExprText.of(condition));
    }

    @Override
    public String stateLayout() {
        return "latest: " + stored().stream().map(ExprText::of).collect(Collectors.joining("; "));
    }
}
