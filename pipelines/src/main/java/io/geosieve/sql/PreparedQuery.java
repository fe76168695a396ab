package io.geosieve.sql;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.HistoryScanSource;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.plan.Filter;
import io.geosieve.plan.Output;
import io.geosieve.plan.Plan;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Sample;
import io.geosieve.plan.Scan;
import io.geosieve.plan.rule.Optimizer;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An analyzed one-time SELECT that can be given other values of the same types. Immutable. */
final class PreparedQuery {
    private final Output tree;
    private final Planned first;
    /** For each mark, the index of its value. */
    private final List<Integer> indexes;
    /** The values that the tree depends on, by index. */
    private final Map<Integer, @Nullable Object> fixed = new HashMap<>();
    /** What each name meant when it was analyzed. */
    private final Map<String, Optional<Definition>> names;

    private PreparedQuery(Output tree, Planned first, List<Integer> indexes, Map<String, Optional<Definition>> names) {
        this.tree = tree;
        this.first = first;
        this.indexes = indexes;
        this.names = names;
    }

    /** The text is one SELECT, and these values gave that plan. Empty if each run needs a plan of its own. */
    static Optional<PreparedQuery> of(
            String sql, List<? extends @Nullable Object> values, Planned planned, Schema schema) {
        if (planned.plan().root().all(Sample.class).findAny().isPresent()) {
            return Optional.empty(); // The seed of a sample comes from the plan's id.
        }
        return of(sql, values, planned, schema, new OpenParameters())
                .or(() -> of(sql, values, planned, schema, OpenParameters.NONE));
    }

    /** Empty if the query must be planned anew: a name means something else now, or the values do not fit. */
    Optional<Planned> bind(String id, List<? extends @Nullable Object> values, Schema schema) {
        boolean fits = fixed.entrySet().stream()
                        .allMatch(value -> Objects.equals(values.get(value.getKey()), value.getValue()))
                && names.entrySet().stream()
                        .allMatch(name -> schema.find(name.getKey()).equals(name.getValue()));
        if (!fits) {
            return Optional.empty();
        }
        try {
            ZoneId zone = first.plan().zone();
            Output bound = (Output) tree.rewrite(node -> bind(node, values));
            return Optional.of(new Planned(
                    id, new Plan(id, Optimizer.finish(bound, zone), zone), null, first.layer(), null, first.traits()));
        } catch (UsageException e) {
            return Optional.empty(); // The planner says the same, and also where.
        }
    }

    private static Optional<PreparedQuery> of(
            String sql, List<? extends @Nullable Object> values, Planned planned, Schema schema, OpenParameters open) {
        ParameterMarks marks = new ParameterMarks(values);
        Statement.Select select =
                (Statement.Select) Statements.parse(sql, marks).get(0);
        Map<String, Optional<Definition>> names = new HashMap<>();
        Schema noting = new Schema() {
            @Override
            public Optional<Definition> find(String name) {
                return names.computeIfAbsent(name, schema::find);
            }

            @Override
            public Collection<String> names() {
                return schema.names();
            }
        };
        return Planner.template(planned.plan().id(), select, noting, open)
                .map(tree -> new PreparedQuery(tree, planned, marks.indexes(), names).fixing(values, open))
                // An open parameter may have ended up where binding does not look, or have kept a rule from applying.
                .filter(prepared -> prepared.bind(planned.plan().id(), values, noting)
                        .filter(again -> again.plan().equals(planned.plan()))
                        .isPresent());
    }

    private PreparedQuery fixing(List<? extends @Nullable Object> values, OpenParameters open) {
        IntStream.range(0, indexes.size())
                .filter(mark -> !open.isOpen(mark))
                .map(indexes::get)
                .forEach(index -> fixed.put(index, values.get(index)));
        return this;
    }

    private PlanNode bind(PlanNode node, List<? extends @Nullable Object> values) {
        if (node instanceof Filter filter) {
            return new Filter(filter.input(), bind(filter.condition(), values));
        }
        if (node instanceof Scan scan && scan.source() instanceof HistoryScanSource kept) {
            return scan.with(kept.at(bind(kept.moments(), values)));
        }
        return node;
    }

    private List<Expr> bind(List<Expr> exprs, List<? extends @Nullable Object> values) {
        List<Expr> bound = new ArrayList<>(exprs);
        bound.replaceAll(expr -> bind(expr, values));
        return bound;
    }

    private Expr bind(Expr expr, List<? extends @Nullable Object> values) {
        if (expr instanceof Expr.Parameter parameter) {
            return constant(requireNonNull(values.get(indexes.get(parameter.mark()))), parameter.type());
        }
        return expr instanceof Expr.Call call ? call.withArguments(bind(call.arguments(), values)) : expr;
    }

    /** What the value's literal would become where it is compared as this type. */
    private Expr constant(Object value, ValueType type) {
        ZoneId zone = first.plan().zone();
        if (value instanceof OffsetDateTime time && time.getYear() > 1 && time.getYear() < 9999) {
            return new Expr.Constant(
                    OffsetDateTime.ofInstant(time.toInstant().truncatedTo(ChronoUnit.MILLIS), zone), type);
        }
        if (value instanceof String
                || value instanceof Long
                || value instanceof Boolean
                || (value instanceof Double number && Double.isFinite(number))) {
            return new Typing(zone).as(Binder.constant(value), type, Place.NOWHERE);
        }
        throw Place.NOWHERE.error("the planner must judge this value");
    }
}
