package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Bounds;
import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.plan.Assignment;
import io.geosieve.plan.Sort;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds what a SELECT shows: its groups, columns, HAVING, ORDER BY and LIMIT. */
final class Projection implements Binder.Context {
    /**
     * The columns that a SELECT adds to its items.
     *
     * @param relation that of its aggregate, or of its latest rows
     * @param alerts the relation of its EMIT CHANGES
     * @param timed whether the bounds of a window come first
     * @param note null for none
     */
    record Trail(
            int relation,
            int alerts,
            boolean timed,
            @Nullable Expr note) {}

    private final Query.Select select;
    private final Binder binder;
    private final Analysis analysis;
    private final Aggregates aggregates;
    private final WindowFunctions windowFunctions;
    private final Trail trail;
    private final boolean grouped;
    private final Set<String> reserved = new HashSet<>();
    private final List<SelectList.Item> items;
    private final List<Expr> keys = new ArrayList<>();

    /** The result's columns as later clauses see them, by lower-case name. */
    private final Map<String, Expr> visible = new LinkedHashMap<>();

    private final List<String> names = new ArrayList<>();
    private final List<Expr> cells = new ArrayList<>();
    private final List<Integer> keyColumns = new ArrayList<>();
    private final @Nullable Expr having;
    private final List<Sort.Order> order;
    private final List<Expr> limitBy;

    Projection(Query.Select select, Binder binder, Aggregates aggregates, Trail trail) {
        this.select = select;
        this.binder = binder;
        this.aggregates = aggregates;
        this.trail = trail;
        analysis = binder.scope().analysis();
        windowFunctions = new WindowFunctions(binder);
        grouped = select.isGrouped();
        if (trail.timed()) {
            Stream.of(Source.WINDOW_START, Source.WINDOW_END)
                    .forEach(bound -> add(
                            SelectList.fold(bound.name()),
                            Expr.Input.of(trail.relation(), bound, ValueType.TIME),
                            true));
        }
        reserved.addAll(visible.keySet());
        reserved.addAll(trailing().keySet());
        items = SelectList.of(select, binder.scope(), reserved);
        for (Syntax group :
                select.distinct() ? items.stream().map(SelectList.Item::value).toList() : select.groups()) {
            if (!SelectList.isWindowBound(group, reserved)) {
                keys.add(binder.bind(select.distinct() ? group : selected(group), Binder.ofRecords("GROUP BY")));
            }
        }
        addItems();
        Syntax test = select.having();
        having = test == null ? null : ofGroup(binder.bind(test, ValueType.BOOLEAN, this), test.at());
        if (having != null && test != null && having.inputs().anyMatch(input -> input.source() == Source.STATE)) {
            throw test.at().error("HAVING decides the state, and so cannot test it");
        }
        if (having != null && test != null && having.inputs().anyMatch(windowFunctions::makes)) {
            throw WindowFunctions.misplaced(test.at(), "HAVING");
        }
        order = select.order().stream()
                .map(by -> new Sort.Order(result(by.by()), by.descending(), by.nullsFirst()))
                .toList();
        limitBy = select.limit() == null
                ? List.of()
                : select.limit().by().stream().map(this::result).toList();
    }

    WindowFunctions windowFunctions() {
        return windowFunctions;
    }

    Trail trail() {
        return trail;
    }

    /** Of a record. */
    List<Expr> keys() {
        return List.copyOf(keys);
    }

    List<String> columnNames() {
        return List.copyOf(names);
    }

    List<Expr> cells() {
        return List.copyOf(cells);
    }

    /** The cells that the SELECT lists. */
    List<Expr> items() {
        return cells.subList(firstItem(), firstItem() + items.size());
    }

    /** The cells that tell a row's window and group. */
    List<Expr> keyCells() {
        return keyColumns.stream().map(cells::get).toList();
    }

    @Nullable
    Expr having() {
        return having;
    }

    List<Sort.Order> order() {
        return order;
    }

    List<Expr> limitBy() {
        return limitBy;
    }

    /** All that is computed after HAVING. */
    List<Expr> expressions() {
        return Stream.of(cells.stream(), order.stream().map(Sort.Order::by), limitBy.stream())
                .flatMap(Function.identity())
                .toList();
    }

    /** Makes the items columns of a relation that computes them, and returns what that must compute. */
    List<Assignment> store(int relation) {
        List<Assignment> stored = new ArrayList<>();
        for (int cell = firstItem(); stored.size() < items.size(); cell++) {
            Assignment item = Assignment.of(relation, stored.size(), names.get(cell), cells.get(cell));
            analysis.repeats(item.column(), item.value());
            cells.set(cell, item.column());
            stored.add(item);
        }
        return stored;
    }

    @Override
    public Map<String, Expr> names() {
        return visible;
    }

    @Override
    public Expr aggregate(Syntax.Apply call) {
        if (!grouped) {
            throw call.at().error("an aggregate cannot stand here");
        }
        return aggregates.bind(call);
    }

    @Override
    public Expr over(Syntax.Over call) {

        return windowFunctions.bind(call, part -> {
            Expr bound = binder.bind(part, this);
            if (bound.inputs().anyMatch(windowFunctions::makes)) {
                throw WindowFunctions.misplaced(part.at(), "another window function");
            }
            Expr value = ofGroup(bound, part.at());
            analysis.repeats(value, bound);
            return value;
        });
    }

    Expr ofGroup(Expr expr) {
        return ofGroup(expr, select.at());
    }

    private int firstItem() {
        return trail.timed() ? 2 : 0;
    }

    private void addItems() {
        List<Expr> bound =
                items.stream().map(item -> binder.bind(item.value(), this)).toList();
        // Where a part of the key is not shown, only the whole row tells its group.
        boolean showsKey = bound.containsAll(keys);
        for (int i = 0; i < items.size(); i++) {
            Expr cell = ofGroup(bound.get(i), items.get(i).value().at());
            analysis.repeats(cell, bound.get(i));
            add(items.get(i).name(), cell, keys.contains(bound.get(i)) || !showsKey);
        }
        for (int i = 0, count = select.clauses().hasBudget() ? cells.size() : 0; i < count; i++) {
            for (String side : List.of(Source.LOW, Source.HIGH)) {
                String name = names.get(i) + "_" + side;
                Bounds.of(cells.get(i), side).ifPresent(limit -> add(name, limit, false));
            }
        }
        trailing().forEach((name, cell) -> add(name, cell, false));
    }

    private Map<String, Expr> trailing() {
        Map<String, Expr> added = new LinkedHashMap<>();
        if (select.clauses().has(Clauses.Kind.CHANGES)) {
            added.put("state", Expr.Input.of(trail.alerts(), Source.STATE, ValueType.TEXT));
        }
        if (select.clauses().hasBudget()) {
            added.put("sampled", Expr.Input.of(trail.relation(), Source.SAMPLED, ValueType.INTEGER));
        }
        if (trail.note() != null) {
            added.put("note", trail.note());
        }
        return added;
    }

    private void add(String name, Expr cell, boolean isKey) {
        if (visible.put(SelectList.fold(name), cell) != null) {
            throw SelectList.clash(name, select.at());
        }
        if (isKey) {
            keyColumns.add(cells.size());
        }
        names.add(name);
        cells.add(cell);
    }

    /** In GROUP BY, a number or a name that is no column's stands for an item of the SELECT. */
    private Syntax selected(Syntax group) {
        if (group instanceof Syntax.Name name && !binder.scope().has(name)) {
            return items.stream()
                    .filter(item -> item.name().equalsIgnoreCase(name.dotted()))
                    .map(SelectList.Item::value)
                    .findFirst()
                    .orElse(group);
        }
        return group instanceof Syntax.Literal literal && literal.value() instanceof Long position
                ? items.get(index(position, group.at())).value()
                : group;
    }

    private Expr result(Syntax syntax) {
        return syntax instanceof Syntax.Literal literal && literal.value() instanceof Long position
                ? binder.reuse(items().get(index(position, syntax.at())), syntax.at())
                : ofGroup(binder.bind(syntax, this), syntax.at());
    }

    private int index(long position, Place at) {
        if (select.items().stream()
                .anyMatch(item -> item.alias() == null && SelectList.isWindowBound(item.value(), reserved))) {
            throw at.error("a position is not supported where the SELECT lists the window's bounds. Name the column");
        }
        if (position < 1 || position > items.size()) {
            throw at.error("the SELECT has no item " + position);
        }
        return (int) position - 1;
    }

    /** Rewrites an expression to read the group's key in place of the record. */
    private Expr ofGroup(Expr expr, Place at) {
        if (!grouped || expr instanceof Expr.Constant) {
            return expr;
        }
        if (keys.contains(expr)) {
            return new Expr.Input(
                    trail.relation(),
                    Source.KEY,
                    expr instanceof Expr.Input column ? ExprText.of(column) : "",
                    keys.indexOf(expr),
                    expr.type());
        }
        if (expr instanceof Expr.Call call) {
            return call.withArguments(call.arguments().stream()
                    .map(argument -> ofGroup(argument, at))
                    .toList());
        }
        Expr.Input input = (Expr.Input) expr;
        if (input.relation() == trail.relation()
                || input.relation() == trail.alerts()
                || windowFunctions.makes(input)
                || binder.scope().subqueries().makes(input)) {
            return input;
        }
        for (Expr key : keys) {
            if (key instanceof Expr.Input same && input.equals(same.as(input.type()))) {
                return Expr.Call.of(Operation.CAST, input.type(), ofGroup(key, at));
            }
        }
        throw at.error(ExprText.of(input) + " must be in GROUP BY, or inside an aggregate");
    }
}
