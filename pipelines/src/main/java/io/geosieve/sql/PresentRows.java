package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.plan.Assignment;
import io.geosieve.plan.Filter;
import io.geosieve.plan.Latest;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Step;
import io.geosieve.window.Windows;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The condition {@code time = NOW} on an endless relation, which then gives each entity's latest row at every step. */
final class PresentRows {
    private final Relation input;
    private final int relation;
    private final Windows steps;
    private final Expr entity;

    /** Of the other conditions, only those on the entity alone may hide a row before the latest is found. */
    private final List<Expr> before = new ArrayList<>();

    private final List<Expr> after = new ArrayList<>();

    PresentRows(Relation input, int relation, Windows steps, List<Expr> conditions) {
        this.input = input;
        this.relation = relation;
        this.steps = steps;
        entity = input.role(Role.ENTITY).orElseThrow();
        for (Expr condition : conditions.stream()
                .flatMap(each -> Expr.conjuncts(each).stream())
                .toList()) {
            (condition.inputs().allMatch(column -> column.as(entity.type()).equals(entity)) ? before : after)
                    .add(condition);
        }
    }

    /** Whether the result's cells can be stored in place of the columns that they are computed from. */
    boolean storesResult(Projection shown, PlanNode rows) {
        return shown.order().isEmpty()
                && after.stream().allMatch(rows::covers)
                && shown.items().stream().allMatch(rows::covers);
    }

    /** With a projection, it stores that projection's items, which then read what is stored. */
    Relation relation(@Nullable Projection stored) {
        List<Assignment> computed = stored == null ? List.of() : stored.store(relation);
        Expr condition = stored == null ? null : Expr.allOf(after);
        Latest latest = new Latest(
                relation,
                Step.WHOLE,
                Filter.of(input.node(), before),
                entity,
                input.role(Role.CLOCK).orElseThrow(),
                steps,
                condition == null ? Binder.constant(true) : condition,
                computed,
                List.of(),
                List.of());
        Map<Role, Expr> roles = new EnumMap<>(Role.class);
        roles.putAll(input.roles());
        // The time of a row stays that of its record, which may be long before its step.
        roles.remove(Role.TIME);
        roles.put(Role.CLOCK, latest.column(Source.WINDOW_START, ValueType.TIME));
        roles.put(Role.WINDOW_START, latest.column(Source.WINDOW_START, ValueType.TIME));
        roles.put(Role.WINDOW_END, latest.column(Source.WINDOW_END, ValueType.TIME));
        roles.put(Role.NOTE, latest.column(Source.NOTE, ValueType.TEXT));
        return new Relation(latest, input.columns(), roles, steps, List.of());
    }

    /** The joins, on the latest rows in place of the input's, and then the other conditions. */
    PlanNode filtered(PlanNode joins, PlanNode latest, boolean tested, Subqueries subqueries) {
        PlanNode node = joins.rewrite(each -> each.equals(input.node()) ? latest : each);
        return tested ? node : Filter.of(subqueries.attach(node, after, UnaryOperator.identity()), after);
    }
}
