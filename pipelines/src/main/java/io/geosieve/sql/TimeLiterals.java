package io.geosieve.sql;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.HistoryScanSource;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes from a WHERE the condition that asks for each entity's last record: time = NOW, time = ... AS OF, or an OR of those. */
final class TimeLiterals {
    private static final Binder.Context WHERE = Binder.ofRecords("WHERE");

    private final Binder binder;
    private final Relation input;
    private final List<Syntax> others = new ArrayList<>();
    private final List<Expr> times = new ArrayList<>();
    private @Nullable Place place;
    private boolean now;

    /** The condition is about the rows of the input. */
    TimeLiterals(@Nullable Syntax where, Binder binder, Relation input) {
        this.binder = binder;
        this.input = input;
        for (Syntax condition : where == null ? List.<Syntax>of() : where.conjuncts()) {
            List<Syntax> choices =
                    condition instanceof Syntax.Apply any && any.function().equals("OR")
                            ? any.arguments()
                            : List.of(condition);
            if (place == null && choices.stream().allMatch(this::isMoment)) {
                place = condition.at();
                choices.forEach(choice -> times.add(time((Syntax.Apply) choice)));
            } else {
                others.add(condition);
            }
        }
    }

    static UsageException misplaced(Place at) {
        return at.error(
                "an entity's last record is asked for once in WHERE, as time = NOW or as time = TIMESTAMP '2016-07-01 08:00:00' AS OF, or as an OR of those alone");
    }

    List<Syntax> otherConditions() {
        return others;
    }

    /** Empty if there is no such condition. */
    Optional<Place> place() {
        return Optional.ofNullable(place);
    }

    /** In a query that ends: the rows with the history of the input asked only for those last records. */
    PlanNode lookUp(PlanNode rows, Query.Select select) {
        Place at = place;
        if (at == null) {
            return rows;
        }
        if (!(input.node() instanceof Scan scan)) {
            throw at.error(
                    "time = NOW and AS OF are asked of a stream itself. Move the condition into the query that reads the stream");
        }
        HistoryPlan history = binder.scope()
                .analysis()
                .definition(scan.relation(), StreamDefinition.class)
                .orElseThrow()
                .historyFor("an entity's last record", at);
        if (history.entity() == HistoryPlan.NONE) {
            throw at.error("time = NOW and AS OF give each entity's last record, so " + scan.name()
                    + " needs the option entity");
        }
        if (select.results().flatMap(Syntax::all).anyMatch(Lookbacks::isComparison)) {
            throw at.error("time = NOW and AS OF are not supported with EARLIER");
        }
        return rows.rewrite(node ->
                node.equals(scan) ? scan.with(((HistoryScanSource) scan.source()).at(List.copyOf(times))) : node);
    }

    /** In a continuous query: throws unless it can show each entity's latest record at every step. */
    void checkPresent(Query.Select select, PlanNode joined) {
        Place at = requireNonNull(place);
        if (joined.flow(Scan.class).count() > input.node().flow(Scan.class).count()) {
            throw at.error(
                    "time = NOW is not supported beside a join of two endless relations. Ask for it in a subquery, and join that by window");
        }
        if (!now || times.size() > 1) {
            throw at.error("AS OF is not supported in a continuous query");
        }
        if (select.clauses().every() == null || select.window().isPresent()) {
            throw at.error(
                    "a continuous query with time = NOW takes EMIT EVERY and no WINDOW, as in EMIT EVERY INTERVAL '1' MINUTE");
        }
        if (select.clauses().has(Clauses.Kind.SINCE)
                || select.results().flatMap(Syntax::all).anyMatch(Lookbacks::isComparison)) {
            throw at.error("SINCE and EARLIER are not supported with time = NOW in a continuous query");
        }
        if (input.role(Role.ENTITY).isEmpty() || input.role(Role.CLOCK).isEmpty()) {
            throw at.error("time = NOW gives each entity's last record, so "
                    + input.columns()
                            .origin()
                            .map(origin -> origin.stream().name() + " needs the option entity")
                            .orElse("its input needs an entity and its own time"));
        }
    }

    private boolean isMoment(Syntax condition) {
        return condition instanceof Syntax.Apply apply
                && (apply.function().equals("AS OF")
                        || (apply.function().equals("=")
                                && apply.arguments().stream().anyMatch(binder.scope()::isNow)));
    }

    private Expr time(Syntax.Apply moment) {
        Syntax test = moment.function().equals("AS OF") ? moment.arguments().get(0) : moment;
        if (test instanceof Syntax.Apply equal && equal.function().equals("=")) {
            for (int side = 0; side < 2; side++) {
                Syntax column = equal.arguments().get(side);
                Syntax value = equal.arguments().get(1 - side);
                if (column instanceof Syntax.Name
                        && !binder.scope().isNow(column)
                        && binder.bind(column, WHERE).equals(input.roles().get(Role.TIME))) {
                    return time(value);
                }
            }
        }
        throw misplaced(moment.at());
    }

    private Expr time(Syntax value) {
        if (binder.scope().isNow(value)) {
            now = true;
            return HistoryScanSource.NOW;
        }
        if (binder.bind(value, ValueType.TIME, WHERE) instanceof Expr.Constant constant && constant.value() != null) {
            return binder.scope().analysis().parameters().open(value, constant);
        }
        throw value.at().error("AS OF takes a constant time");
    }
}
