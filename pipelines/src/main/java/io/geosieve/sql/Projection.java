package io.geosieve.sql;

import io.geosieve.expr.Expr;
import io.geosieve.expr.Operator;
import io.geosieve.expr.Source;
import io.geosieve.read.ValueType;
import io.geosieve.sieve.Note;
import io.geosieve.sieve.Output;
import io.geosieve.sieve.OutputColumns;
import io.geosieve.write.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans what a query shows: its groups, columns, HAVING, ORDER BY and LIMIT. */
final class Projection implements Binder.Context {
    private final Query query;
    private final Binder binder;
    private final Aggregates aggregates;
    private final boolean grouped;
    private final boolean sampled;
    private final boolean timed;
    private final boolean endless;
    private final Set<String> reserved = new HashSet<>();
    private final List<SelectList.Item> items;
    private final List<Expr> keys = new ArrayList<>();
    private final Map<String, Expr> names = new LinkedHashMap<>();
    private final List<Expr> cells = new ArrayList<>();

    Projection(Query query, Binder binder, Aggregates aggregates, boolean grouped, boolean timed, boolean endless) {
        this.query = query;
        this.binder = binder;
        this.aggregates = aggregates;
        this.grouped = grouped;
        this.sampled = query.clauses().hasBudget();
        this.timed = timed;
        this.endless = endless;
        OutputColumns added = new OutputColumns(timed);
        name(added);
        addTrail(added);
        added.columns().forEach(column -> reserved.add(column.name()));
        items = SelectList.of(query, binder.scope(), reserved);
        for (Syntax group :
                query.distinct() ? items.stream().map(SelectList.Item::value).toList() : query.groups()) {
            if (!SelectList.isWindowBound(group, reserved)) {
                keys.add(binder.bind(query.distinct() ? group : selected(group), Binder.ofRecords("GROUP BY")));
            }
        }
    }

    List<Expr> keys() {
        return List.copyOf(keys);
    }

    @Override
    public Map<String, Expr> names() {
        return names;
    }

    @Override
    public Expr aggregate(Syntax.Apply call) {
        if (!grouped) {
            throw call.at().error("an aggregate cannot stand here");
        }
        return aggregates.bind(call);
    }

    Output output(@Nullable LayerDefinition layer) {
        OutputColumns out = columns(layer);
        name(out);
        Syntax having = query.having();
        Expr test = having == null ? null : ofGroup(binder.bind(having, ValueType.BOOLEAN, this), having.at());
        if (test != null && having != null && test.inputs().anyMatch(input -> input.source() == Source.STATE)) {
            throw having.at().error("HAVING decides the state, and so cannot test it");
        }
        List<Output.Order> order = query.order().stream()
                .map(by -> new Output.Order(result(by.by()), by.descending(), by.nullsFirst()))
                .toList();
        Query.Limit limit = query.limit();
        return new Output(
                out.columns(),
                out.cells(),
                out.keys(),
                test,
                query.clauses().has(Clauses.Kind.CHANGES),
                order,
                limit == null ? Output.NO_LIMIT : limit.count(),
                limit == null
                        ? List.of()
                        : limit.by().stream().map(this::result).toList());
    }

    private OutputColumns columns(@Nullable LayerDefinition layer) {
        List<Expr> bound =
                items.stream().map(item -> binder.bind(item.value(), this)).toList();
        // Where a part of the key is not shown, only the whole row tells its group.
        boolean showsKey = bound.containsAll(keys);
        OutputColumns out = new OutputColumns(timed);
        for (int i = 0; i < items.size(); i++) {
            Expr value = bound.get(i);
            String name = items.get(i).name();
            boolean isRegion = value.equals(Scope.REGION_ID)
                    || (layer == null && isRegionOfEvent(value))
                    || (value instanceof Expr.Input input
                            && input.source() == Source.PROPERTY
                            && layer != null
                            && input.name().equals(layer.idProperty()));
            boolean isCell = value instanceof Expr.Call call && call.is("GEOHASH");
            Column column = isRegion
                    ? new Column(name, Column.Type.REGION)
                    : isCell ? new Column(name, Column.Type.GEOHASH) : Types.column(name, value.type());
            cells.add(ofGroup(value, items.get(i).value().at()));
            if (keys.contains(value) || !showsKey) {
                out.addKey(column, cells.get(i));
            } else {
                out.add(column, cells.get(i));
            }
        }
        if (sampled) {
            out.addBounds();
        }
        addTrail(out);
        Set<String> taken = new HashSet<>();
        out.columns().stream()
                .filter(column -> !taken.add(SelectList.fold(column.name())))
                .findFirst()
                .ifPresent(column -> {
                    throw SelectList.clash(column.name(), query.at());
                });
        return out;
    }

    private boolean isRegionOfEvent(Expr value) {
        Query.Call call = query.from().get(0).call();
        return call != null
                && call.function().equals("EVENTS")
                && value.equals(new Expr.Input(Source.FIELD, "region", 0, ValueType.TEXT));
    }

    private void addTrail(OutputColumns out) {
        if (query.clauses().has(Clauses.Kind.CHANGES)) {
            out.add(new Column("state", Column.Type.TEXT), Expr.Input.of(Source.STATE, ValueType.TEXT));
        }
        if (sampled) {
            out.addSampled();
        }
        if (sampled || endless) {
            out.addNote(
                    grouped
                            ? Expr.Input.of(Source.NOTE, ValueType.TEXT)
                            : new Expr.Constant(Note.join(Set.of(Note.EXACT)), ValueType.TEXT));
        }
    }

    /** Lets later clauses use the columns by name. */
    private void name(OutputColumns out) {
        List<Column> columns = out.columns();
        List<Expr> values = out.cells();
        for (int i = 0; i < columns.size(); i++) {
            names.put(SelectList.fold(columns.get(i).name()), values.get(i));
        }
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
                ? binder.reuse(cells.get(index(position, syntax.at())), syntax.at())
                : ofGroup(binder.bind(syntax, this), syntax.at());
    }

    private int index(long position, Place at) {
        if (query.items().stream()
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
            return new Expr.Input(Source.KEY, "", keys.indexOf(expr), expr.type());
        }
        if (expr instanceof Expr.Call call) {
            return call.withArguments(call.arguments().stream()
                    .map(argument -> ofGroup(argument, at))
                    .toList());
        }
        Expr.Input input = (Expr.Input) expr;
        if (input.source().compareTo(Source.KEY) >= 0) {
            return input;
        }
        for (Expr key : keys) {
            if (key instanceof Expr.Input same
                    && input.equals(new Expr.Input(same.source(), same.name(), same.index(), input.type()))) {
                return Expr.Call.of(Operator.CAST, input.type(), ofGroup(key, at));
            }
        }
        throw at.error(Explanation.of(input) + " must be in GROUP BY, or inside an aggregate");
    }
}
