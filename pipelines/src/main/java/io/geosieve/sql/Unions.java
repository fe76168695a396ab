package io.geosieve.sql;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Union;
import io.geosieve.plan.Values;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Analyzes UNION ALL and VALUES, whose columns each take one type from all their parts. */
final class Unions {
    private Unions() {}

    static Relation of(Query.Union union, Analyzer analyzer) {
        Analysis analysis = analyzer.analysis();
        List<Relation> terms =
                union.terms().stream().map(term -> analyzer.query(term, false)).toList();
        List<String> names = terms.get(0).columns().names();
        List<List<Expr>> values = new ArrayList<>();
        for (int i = 0; i < terms.size(); i++) {
            Place at = union.terms().get(i).at();
            values.add(new ArrayList<>(((ListedColumns) terms.get(i).columns()).values()));
            checkWidth(values.get(i).size(), names.size(), at);
            if (terms.get(i).node().ends() != terms.get(0).node().ends()) {
                throw at.error(
                        "a UNION of an endless relation with one that ends would give the latter's rows again at every restart. Run that part as a query of its own, or JOIN it");
            }
        }
        // The roles that all parts have come along as further columns.
        List<Role> roles = Stream.of(Role.values())
                .filter(role -> terms.stream()
                        .allMatch(term -> term.roles().containsKey(role)
                                && ((role != Role.WINDOW_START && role != Role.WINDOW_END)
                                        || Objects.equals(
                                                term.windows(), terms.get(0).windows()))))
                .toList();
        Map<Role, Integer> places = new EnumMap<>(Role.class);
        for (Role role : roles) {
            List<Expr> ofTerms =
                    terms.stream().map(term -> term.role(role).orElseThrow()).toList();
            places.put(
                    role,
                    IntStream.range(0, values.get(0).size())
                            .filter(column -> column(values, column).equals(ofTerms))
                            .findFirst()
                            .orElse(values.get(0).size()));
            for (int i = 0;
                    i < terms.size()
                            && requireNonNull(places.get(role)) == values.get(i).size();
                    i++) {
                values.get(i).add(ofTerms.get(i));
            }
        }
        int relation = analysis.newRelation(union.at());
        List<Expr.Input> columns =
                unify(values, relation, names, i -> union.terms().get(i).at(), analysis);
        Map<Role, Expr> inherited = new EnumMap<>(Role.class);
        places.forEach((role, place) -> inherited.put(role, columns.get(place)));
        // Where one part shows a role and another shows something else in that column, the hidden one is not what is
        // meant.
        for (Role role : List.of(Role.TIME, Role.LON, Role.LAT, Role.ENTITY)) {
            if (places.getOrDefault(role, 0) >= names.size()
                    && terms.stream()
                            .anyMatch(term -> ((ListedColumns) term.columns())
                                    .values()
                                    .contains(term.roles().get(role)))) {
                inherited.keySet().removeAll(role == Role.TIME ? Set.of(role, Role.CLOCK) : Set.of(role));
            }
        }
        PlanNode node = new Union(
                relation,
                terms.stream().map(Relation::node).toList(),
                columns,
                values.stream().map(List::copyOf).toList());
        ListedColumns listed = new ListedColumns(names, List.copyOf(columns.subList(0, names.size())));
        return new Relation(
                node,
                listed,
                analyzer.rolesByName(listed, inherited, node.ends()),
                inherited.containsKey(Role.WINDOW_END) ? terms.get(0).windows() : null,
                List.of());
    }

    static Relation of(Query.Values written, Analyzer analyzer) {
        Analysis analysis = analyzer.analysis();
        int width = written.rows().get(0).size();
        List<List<Expr>> rows = new ArrayList<>();
        for (List<Syntax> row : written.rows()) {
            checkWidth(row.size(), width, row.get(0).at());
            Binder binder = new Binder(new Scope(analyzer));
            rows.add(new ArrayList<>());
            for (Syntax cell : row) {
                rows.get(rows.size() - 1).add(binder.bind(cell, Binder.ofRecords("VALUES")));
                if (!(rows.get(rows.size() - 1).get(rows.get(rows.size() - 1).size() - 1) instanceof Expr.Constant)) {
                    throw cell.at().error("VALUES takes constants. Write a row with a subquery as a SELECT");
                }
            }
        }
        int relation = analysis.newRelation(written.at());
        List<String> names = IntStream.rangeClosed(1, width)
                .mapToObj(number -> "column" + number)
                .toList();
        List<Expr.Input> columns = unify(
                rows, relation, names, row -> written.rows().get(row).get(0).at(), analysis);
        return new Relation(
                new Values(
                        relation,
                        columns,
                        rows.stream()
                                .map(row -> row.stream()
                                        .map(Expr.Constant.class::cast)
                                        .toList())
                                .toList()),
                new ListedColumns(names, List.copyOf(columns)),
                Map.of());
    }

    /** The one row without a column that a SELECT without FROM reads. */
    static Relation oneRow(Place at, Analysis analysis) {
        return new Relation(
                new Values(analysis.newRelation(at), List.of(), List.of(List.of())),
                new ListedColumns(List.of(), List.of()),
                Map.of());
    }

    private static void checkWidth(int width, int first, Place at) {
        if (width != first) {
            throw at.error(
                    "this has " + width + (width == 1 ? " column" : " columns") + ", but the first has " + first);
        }
    }

    /** Converts the parts' values in place, and returns the columns. */
    private static List<Expr.Input> unify(
            List<List<Expr>> parts, int relation, List<String> names, IntFunction<Place> places, Analysis analysis) {
        Typing typing = new Typing(analysis.zone());
        List<Expr.Input> columns = new ArrayList<>();
        for (int column = 0; column < parts.get(0).size(); column++) {
            List<Expr> given = column(parts, column);
            List<Expr> present = given.stream()
                    .filter(value -> !value.equals(Binder.constant(null)))
                    .toList();
            ValueType type = present.stream().map(Expr::type).distinct().count() == 1
                    ? present.get(0).type()
                    : typing.common(given);
            for (int part = 0; part < parts.size(); part++) {
                parts.get(part).set(column, typing.as(given.get(part), type, places.apply(part)));
            }
            columns.add(new Expr.Input(
                    relation, Source.COMPUTED, column < names.size() ? names.get(column) : "", column, type));
            if (given.stream().map(analysis::label).distinct().count() == 1) {
                analysis.repeats(columns.get(column), given.get(0));
            }
        }
        return List.copyOf(columns);
    }

    private static List<Expr> column(List<List<Expr>> parts, int column) {
        return parts.stream().map(part -> part.get(column)).toList();
    }
}
