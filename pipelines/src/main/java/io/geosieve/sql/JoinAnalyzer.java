package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.geo.Proximity;
import io.geosieve.plan.Filter;
import io.geosieve.plan.Join;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Stored;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Analyzes a FROM. The rows of one relation flow through the joins, and the others are held in memory: whole if they end, else for a time. */
final class JoinAnalyzer {
    private static final Binder.Context ON = Binder.ofRecords("ON");

    private final Binder binder;
    private final Scope scope;
    private final Analysis analysis;

    /** The relation whose rows flow, and whose roles the joined rows have. */
    private Scope.Entry primary;

    /** Those of the other endless relations. */
    private final List<Expr> notes = new ArrayList<>();

    private PlanNode node;

    JoinAnalyzer(Query.Select select, Binder binder, Analyzer analyzer) {
        this.binder = binder;
        scope = binder.scope();
        analysis = analyzer.analysis();
        List<From> from = select.from();
        primary = from.isEmpty()
                ? new Scope.Entry("", Unions.oneRow(select.at(), analysis))
                : new Scope.Entry(from.get(0).alias(), analyzer.relation(from.get(0)));
        node = primary.relation().node();
        IdentityHashMap<Scope.Entry, From> written = new IdentityHashMap<>();
        for (From each : from) {
            Scope.Entry entry = written.isEmpty() ? primary : new Scope.Entry(each.alias(), analyzer.relation(each));
            written.put(entry, each);
            scope.add(entry, each.at());
            if (written.size() > 1) {
                join(each, entry);
            }
        }
        written.forEach((entry, each) -> {
            if (each.window() != null && !entry.equals(primary)) {
                throw each.window().at().error("only the stream has a window");
            }
        });
    }

    /** Its note is the first of a joined row's parts that says more than "exact". */
    Relation primary() {
        Relation own = primary.relation();
        if (notes.isEmpty()) {
            return own;
        }
        Expr exact = Binder.constant("exact");
        List<Expr> cases = new ArrayList<>();
        for (Expr note :
                Stream.concat(own.role(Role.NOTE).stream(), notes.stream()).toList()) {
            cases.add(Expr.Call.of(
                    Operation.NOT, ValueType.BOOLEAN, Expr.Call.of(Operation.EQUAL, ValueType.BOOLEAN, note, exact)));
            cases.add(note);
        }
        cases.add(exact);
        Map<Role, Expr> roles = new EnumMap<>(own.roles());
        roles.put(Role.NOTE, new Expr.Call(Operation.CASE, List.copyOf(cases), ValueType.TEXT));
        return new Relation(own.node(), own.columns(), roles, own.windows(), own.keys());
    }

    PlanNode node() {
        return node;
    }

    private void join(From written, Scope.Entry entry) {
        PlanNode left = node;
        PlanNode right = entry.relation().node();
        Join.Kind kind = written.kind();
        List<Expr> conditions = written.on() == null
                ? List.of()
                : written.on().conjuncts().stream()
                        .flatMap(part -> Expr.conjuncts(binder.bind(part, ValueType.BOOLEAN, ON)).stream())
                        .toList();
        if (kind != Join.Kind.SEMI
                && ((left.ends() && !right.ends())
                        || (primary().isStatic() && !entry.relation().isStatic()))) {
            if (left instanceof Stored) {
                Collections.reverse(scope.entries());
            }
            left = right;
            right = node;
            primary = entry;
            kind = kind == Join.Kind.LEFT ? Join.Kind.RIGHT : kind == Join.Kind.RIGHT ? Join.Kind.LEFT : kind;
        }
        PlanNode probed = left;
        left = scope.subqueries().attach(left, conditions, tested -> {
            if (!tested.inputs()
                    .allMatch(
                            column -> probed.makes(column) || scope.subqueries().makes(column))) {
                throw written.at()
                        .error(
                                "in ON, IN (SELECT ...) can test only the relation whose rows are joined. Test this in WHERE, or in a subquery");
            }
            return tested;
        });
        if (kind == Join.Kind.SEMI) {
            scope.entries().remove(entry);
        }
        int relation = analysis.newRelation(written.at());
        if (right.ends()) {
            node = join(relation, kind, left, right, conditions, written);
        } else if (left.ends()) {
            throw written.at()
                    .error("a SEMI JOIN cannot search an endless relation for the rows of one that ends. Use JOIN");
        } else {
            node = TimeBounds.bounded(
                    byKeys(relation, kind, left, right, conditions), conditions, primary, entry, written.at());
            entry.relation()
                    .role(Role.NOTE)
                    .filter(note -> written.kind() != Join.Kind.SEMI)
                    .ifPresent(notes::add);
        }
    }

    private Join join(
            int relation, Join.Kind kind, PlanNode left, PlanNode right, List<Expr> conditions, From written) {
        List<Expr> rest = new ArrayList<>(conditions);
        for (Expr condition : conditions) {
            Optional<Join.Spatial> test = spatial(
                    condition,
                    left,
                    right,
                    written.on() == null ? written.at() : written.on().at());
            if (test.isPresent()) {
                rest.remove(condition);
                PlanNode indexed = right;
                while (test.get().shape() == null && !(indexed instanceof Stored)) {
                    indexed.expressions().stream().map(Expr::conjuncts).forEach(rest::addAll);
                    indexed = indexed.inputs().get(0);
                }
                return new Join(relation, kind, left, indexed, test.get(), Expr.allOf(rest), List.of());
            }
        }
        return byKeys(relation, kind, left, right, conditions);
    }

    private static Join byKeys(int relation, Join.Kind kind, PlanNode left, PlanNode right, List<Expr> conditions) {
        List<Expr> rest = new ArrayList<>(conditions);
        List<Expr> probes = new ArrayList<>();
        List<Expr> keys = new ArrayList<>();
        for (Expr condition : conditions) {
            List<Expr> sides = condition instanceof Expr.Call call && call.operator() == Operation.EQUAL
                    ? call.arguments()
                    : List.of();
            IntStream.range(0, sides.size())
                    .filter(side -> sides.get(side).inputs().findAny().isPresent()
                            && right.covers(sides.get(side))
                            && left.covers(sides.get(1 - side)))
                    .findFirst()
                    .ifPresent(side -> {
                        keys.add(sides.get(side));
                        probes.add(sides.get(1 - side));
                        rest.remove(condition);
                    });
        }
        return new Join(
                relation,
                kind,
                left,
                right,
                new Join.Equal(List.copyOf(probes), List.copyOf(keys)),
                Expr.allOf(rest),
                List.of());
    }

    /** Empty unless the condition tests a point of the left rows against a shape of the right ones, so that an index can answer. */
    private Optional<Join.Spatial> spatial(Expr condition, PlanNode left, PlanNode right, Place at) {
        if (!(condition instanceof Expr.Call test) || !(test.is("ST_COVERS") || test.is("ST_DWITHIN"))) {
            return Optional.empty();
        }
        List<Expr> given = test.arguments();
        int pointAt = isPoint(given.get(1), left) ? 1 : 0;
        Expr shape = given.get(1 - pointAt);
        if (!isPoint(given.get(pointAt), left)
                || !right.covers(shape)
                || shape.inputs().findAny().isEmpty()) {
            return Optional.empty();
        }
        if (pointAt == 0 && test.is("ST_COVERS")) {
            throw at.error("this test takes the alias of the layer, then that of the stream, as in ST_Covers(z, t)");
        }
        LayerDefinition layer = shape instanceof Expr.Input column && column.source() == Source.GEOMETRY
                ? analysis.definition(column.relation(), LayerDefinition.class).orElse(null)
                : null;
        OptionalDouble metres = test.is("ST_COVERS") ? OptionalDouble.of(0) : metres(given.get(2));
        if (metres.isEmpty() && layer != null) {
            throw at.error(String.format(
                    Locale.ROOT,
                    "the distance must be a constant from 0 to %,.0f metres. For any other, compare ST_Distance",
                    Proximity.MOST_METRES));
        }
        boolean stored =
                layer != null && right.all().allMatch(each -> each instanceof Stored || each instanceof Filter);
        if (layer != null && !stored && (layer.hasLevels() || layer.oneRegion())) {
            throw at.error("the layer " + layer.name()
                    + " has levels or one_region, which hold only where it is joined as it is, or just filtered");
        }
        List<Expr> point = ((Expr.Call) given.get(pointAt)).arguments();
        Expr level = layer != null && layer.hasLevels() ? level(point.get(0), at) : null;
        return metres.isEmpty()
                ? Optional.empty()
                : Optional.of(new Join.Spatial(
                        point.get(0),
                        point.get(1),
                        level,
                        metres.getAsDouble(),
                        stored ? null : shape,
                        layer != null && layer.oneRegion(),
                        null));
    }

    private static boolean isPoint(Expr geometry, PlanNode of) {
        return geometry instanceof Expr.Call call && call.is("ST_POINT") && of.covers(geometry);
    }

    private static OptionalDouble metres(Expr distance) {
        return distance instanceof Expr.Constant constant
                        && constant.value() instanceof Number metres
                        && metres.doubleValue() >= 0
                        && metres.doubleValue() <= Proximity.MOST_METRES
                ? OptionalDouble.of(metres.doubleValue())
                : OptionalDouble.empty();
    }

    /** That of the relation whose position has this longitude. */
    private Expr level(Expr lon, Place at) {
        return scope.entries().stream()
                .map(Scope.Entry::relation)
                .filter(relation -> lon.equals(relation.roles().get(Role.LON)))
                .flatMap(relation -> relation.role(Role.LEVEL).stream())
                .findFirst()
                .orElseThrow(
                        () -> at.error(
                                "a join with a layer that has levels needs the stream's option altitude, and the stream's own position"));
    }
}
