package io.geosieve.sql;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.plan.Assignment;
import io.geosieve.plan.Filter;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Project;
import io.geosieve.plan.Sample;
import io.geosieve.plan.Sort;
import io.geosieve.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Analyzes one SELECT: its FROM and WHERE, its groups and windows, then what it shows. */
final class SelectAnalyzer {
    private static final Duration DEFAULT_STEP = Duration.ofSeconds(1);

    private final Query.Select select;
    private final Clauses clauses;
    private final Analyzer analyzer;
    private final Analysis analysis;
    private final Binder binder;
    private final Subqueries subqueries;
    private final boolean grouped;
    private final Relation input;
    private final boolean endless;
    private PlanNode node;

    private SelectAnalyzer(Query.Select select, Analyzer analyzer) {
        this.select = select;
        this.analyzer = analyzer;
        clauses = select.clauses();
        analysis = analyzer.analysis();
        binder = new Binder(new Scope(analyzer));
        subqueries = binder.scope().subqueries();
        grouped = select.isGrouped();
        JoinAnalyzer from = new JoinAnalyzer(select, binder, analyzer);
        input = from.primary();
        node = from.node();
        endless = !node.ends();
    }

    static Relation analyze(Query.Select select, boolean outermost, Analyzer analyzer) {
        if (select.distinct()
                && (select.aggregates()
                        || select.results().flatMap(Syntax::all).anyMatch(Syntax.Over.class::isInstance))) {
            Query all = new Query.Select(
                    select.at(),
                    false,
                    select.items(),
                    select.from(),
                    select.where(),
                    select.groups(),
                    select.having(),
                    List.of(),
                    null,
                    select.clauses());
            return analyze(
                    Query.Select.over(all, true, select.order(), select.limit(), Clauses.NONE), outermost, analyzer);
        }
        return new SelectAnalyzer(select, analyzer).build(outermost);
    }

    private Relation build(boolean outermost) {
        TimeLiterals moments = new TimeLiterals(select.where(), binder, input);
        List<Expr> conditions = moments.otherConditions().stream()
                .map(part -> binder.bind(part, ValueType.BOOLEAN, Binder.WHERE))
                .toList();
        boolean present = endless && moments.place().isPresent();
        node = endless ? node : moments.lookUp(node, select);
        if (present) {
            moments.checkPresent(select, node);
        }
        Emission.check(select, present);
        Lookbacks.Result past = Lookbacks.apply(select, node, binder);
        node = past.node();
        int relation = analysis.newRelation(select.at());
        Aggregates aggregates = new Aggregates(binder, relation, clauses.hasBudget(), past.earlier());
        boolean realtime = grouped && clauses.has(Clauses.Kind.REALTIME);
        Windows windows = windows(present);
        boolean estimated =
                clauses.hasBudget() || node.all(Sample.class).findAny().isPresent();
        Projection shown = new Projection(
                select,
                binder,
                aggregates,
                new Projection.Trail(
                        relation,
                        analysis.newRelation(select.at()),
                        windows != null || realtime,
                        note(relation, present, estimated, outermost)));
        Relation rows = input;
        if (present) {
            PresentRows latest = new PresentRows(
                    input, grouped ? analysis.newRelation(select.at()) : relation, requireNonNull(windows), conditions);
            boolean plain = !grouped && node.equals(input.node()) && latest.storesResult(shown, node);
            rows = latest.relation(plain ? shown : null);
            node = latest.filtered(node, rows.node(), plain, subqueries);
        } else {
            node = Filter.of(subqueries.attach(node, conditions, UnaryOperator.identity()), conditions);
        }
        if (realtime) {
            rows = new RealtimeGroups(select, analysis, subqueries, relation)
                    .aggregate(rows.on(node), aggregates.aggregation(shown.keys()), shown);
            node = rows.node();
            return finish(rows, shown, false, outermost);
        }
        if (grouped) {
            rows = new GroupAnalyzer(select, analysis, subqueries, relation)
                    .aggregate(
                            rows.on(node),
                            conditions,
                            windows,
                            !present && select.window().map(From.Window::size).isEmpty(),
                            aggregates,
                            shown);
            node = rows.node();
        }
        return finish(rows, shown, windows != null || (grouped && rows.windows() != null), outermost);
    }

    /** Running totals are kept in tumbling windows of their step. Over a file, those with no step are plain totals. */
    private @Nullable Windows windows(boolean present) {
        Optional<From.Window> window = select.window();
        Duration size = window.map(From.Window::size).orElse(null);
        Duration every = clauses.every();
        boolean asked = size != null
                || every != null
                || clauses.has(Clauses.Kind.CHANGES)
                || (endless && (window.isPresent() || clauses.has(Clauses.Kind.SINCE)));
        if ((!grouped && !present) || !asked) {
            return null;
        }
        Duration step = every != null ? every : Objects.requireNonNullElse(size, DEFAULT_STEP);
        return clauses.place(Clauses.Kind.EVERY, window.map(From.Window::at).orElse(select.at()))
                .check(() -> new Windows(
                        Objects.requireNonNullElse(size, step).toMillis(),
                        step.toMillis(),
                        analysis.zone(),
                        clauses.everyInWeeks()
                                || window.filter(From.Window::inWeeks).isPresent()));
    }

    /** Null if the rows get no note. */
    private @Nullable Expr note(int relation, boolean present, boolean estimated, boolean outermost) {
        if (!clauses.hasBudget() && !(outermost && (endless || estimated))) {
            return null;
        }
        if (grouped || present) {
            return Expr.Input.of(relation, Source.NOTE, ValueType.TEXT);
        }
        Expr inherited = input.role(Role.NOTE).orElse(null);
        boolean selected = inherited != null
                && input.columns().called("note").contains(inherited)
                && select.items().stream()
                        .anyMatch(item -> item.value() instanceof Syntax.Star
                                || (item.alias() == null
                                        && item.value() instanceof Syntax.Name name
                                        && name.last().equalsIgnoreCase("note")));
        return selected
                ? null
                : inherited != null
                        ? inherited
                        : new Expr.Constant(estimated ? "from_estimates" : "exact", ValueType.TEXT);
    }

    /** Computes the cells, and sorts. A column that is only passed on keeps its identity, and so can still be read as any type. */
    private Relation finish(Relation rows, Projection shown, boolean windowed, boolean outermost) {
        WindowFunctions functions = shown.windowFunctions();
        node = functions.attach(
                subqueries.attach(node, functions.expressions(), shown::ofGroup),
                rows,
                isSorted() && grouped && windowed);
        node = subqueries.attach(node, shown.expressions(), shown::ofGroup);
        int relation = analysis.newRelation(select.at());
        Map<Expr, Assignment> computed = new LinkedHashMap<>();
        List<Expr> cells = new ArrayList<>();
        for (Expr cell : shown.cells()) {
            boolean passed = cell instanceof Expr.Input
                    || (!outermost
                            && cell instanceof Expr.Call call
                            && call.is("ST_POINT")
                            && call.arguments().stream().allMatch(Expr.Input.class::isInstance));
            String name = shown.columnNames().get(cells.size());
            cells.add(
                    passed
                            ? cell
                            : computed.computeIfAbsent(
                                            cell, value -> Assignment.of(relation, computed.size(), name, value))
                                    .column());
            analysis.repeats(cells.get(cells.size() - 1), cell);
        }
        UnaryOperator<Expr> stored =
                cell -> computed.containsKey(cell) ? computed.get(cell).column() : cell;
        node = computed.isEmpty() ? node : new Project(relation, node, List.copyOf(computed.values()));
        sort(shown, stored, grouped && windowed);
        ListedColumns listed = new ListedColumns(shown.columnNames(), List.copyOf(cells));
        Map<Role, Expr> roles = analyzer.rolesByName(
                listed,
                rows.roles(),
                !endless,
                select.items().stream().noneMatch(item -> item.value() instanceof Syntax.Star));
        Map<String, Expr> unlisted = new HashMap<>();
        Stream.of(Role.TIME, Role.LON, Role.LAT, Role.ENTITY)
                .filter(roles::containsKey)
                .forEach(role -> unlisted.put(role.name().toLowerCase(Locale.ROOT), roles.get(role)));
        List<Expr> keys = grouped || windowed
                ? shown.keyCells().stream().map(stored).toList()
                : cells.containsAll(rows.keys()) ? rows.keys() : List.of();
        return new Relation(
                node,
                new ListedColumns(
                        listed.names(),
                        listed.values(),
                        unlisted,
                        grouped ? Optional.empty() : input.columns().origin()),
                roles,
                rows.windows(),
                keys);
    }

    private boolean isSorted() {
        return !select.order().isEmpty() || select.limit() != null;
    }

    /** {@code stored} gives the column that holds a cell. */
    private void sort(Projection shown, UnaryOperator<Expr> stored, boolean eachWindow) {
        // Window functions mix the rows of several windows, so the sort must then keep those apart.
        List<Expr> window = eachWindow && !shown.windowFunctions().isEmpty()
                ? List.of(Expr.Input.of(shown.trail().relation(), Source.WINDOW_END, ValueType.TIME))
                : List.of();
        if (isSorted() || (!endless && !window.isEmpty())) {
            if (endless && !eachWindow) {
                throw select.at()
                        .error(
                                "ORDER BY and LIMIT are not supported on the records of an endless stream, only on the groups of a window. For the first rows of each window of a subquery, filter on ROW_NUMBER() OVER (PARTITION BY window_start ORDER BY ...)");
            }
            List<Sort.Order> order = Stream.concat(
                            window.stream().map(end -> new Sort.Order(end, false, false)),
                            shown.order().stream()
                                    .map(by -> new Sort.Order(stored.apply(by.by()), by.descending(), by.nullsFirst())))
                    .toList();
            node = new Sort(
                    node,
                    order,
                    select.limit() == null ? Sort.NO_LIMIT : select.limit().count(),
                    Stream.concat(window.stream(), shown.limitBy().stream().map(stored))
                            .toList(),
                    eachWindow,
                    List.of());
        }
    }
}
