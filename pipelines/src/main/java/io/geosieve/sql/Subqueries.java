package io.geosieve.sql;

import io.geosieve.expr.Expr;
import io.geosieve.plan.Join;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Sort;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/** The subqueries in the expressions of one SELECT. Each becomes a join, below the first node that needs its value. */
final class Subqueries {
    private final Analyzer analyzer;
    private final IdentityHashMap<Syntax, Expr> bound = new IdentityHashMap<>();

    /** Their left inputs are not settled yet. */
    private final List<Join> joins = new ArrayList<>();

    Subqueries(Analyzer analyzer) {
        this.analyzer = analyzer;
    }

    /** Whether this SELECT is itself in an expression. */
    boolean isWithinOne() {
        return analyzer.isInSubquery();
    }

    Expr bind(Syntax.Subquery subquery, Binder binder, Binder.Context context) {
        Expr known = bound.get(subquery);
        if (known == null) {
            known = analyze(subquery, binder, context);
            bound.put(subquery, known);
        }
        return known;
    }

    boolean makes(Expr.Input column) {
        return joins.stream().anyMatch(join -> join.makes(column));
    }

    /** The node, joined with the subqueries that the expressions need. {@code rewrite} fits what IN tests to that node. */
    PlanNode attach(PlanNode input, List<Expr> exprs, UnaryOperator<Expr> rewrite) {
        PlanNode node = input;
        for (Join join : joins) {
            PlanNode below = node;
            if (exprs.stream().flatMap(Expr::inputs).anyMatch(column -> join.makes(column) && !below.makes(column))) {
                Join.Equal match = (Join.Equal) join.match();
                List<Expr> probes = match.probes().stream().map(rewrite).toList();
                node = join.with(join.kind(), new Join.Equal(probes, match.keys()))
                        .withInputs(List.of(attach(node, probes, rewrite), join.right()));
            }
        }
        return node;
    }

    private Expr analyze(Syntax.Subquery subquery, Binder binder, Binder.Context context) {
        Place at = subquery.at();
        Relation inner = analyzer.forSubquery().query(subquery.query(), false);
        if (!inner.node().ends()) {
            throw at.error(
                    "a subquery in an expression is read whole first, and this one is endless. Store what it gives now with CREATE TABLE ... AS, or JOIN it by window");
        }
        int relation = analyzer.analysis().newRelation(at);
        if (subquery.kind() == Syntax.Subquery.Kind.EXISTS) {
            return add(
                            relation,
                            Join.Kind.MARK,
                            new Sort(inner.node(), List.of(), 1, List.of(), false, List.of()),
                            List.of(),
                            List.of())
                    .mark();
        }
        List<Expr> columns = ((ListedColumns) inner.columns()).values();
        if (columns.size() != 1) {
            throw at.error("this subquery must give one column, but gives "
                    + String.join(", ", inner.columns().names()));
        }
        Syntax subject = subquery.subject();
        if (subject == null) {
            add(relation, Join.Kind.SINGLE, inner.node(), List.of(), List.of());
            return columns.get(0);
        }
        List<Expr> sides = binder.typing().comparable(List.of(binder.bind(subject, context), columns.get(0)), at);
        return add(relation, Join.Kind.MARK, inner.node(), sides.subList(0, 1), sides.subList(1, 2))
                .mark();
    }

    private Join add(int relation, Join.Kind kind, PlanNode right, List<Expr> probes, List<Expr> keys) {
        joins.add(new Join(
                relation, kind, right, right, new Join.Equal(List.copyOf(probes), List.copyOf(keys)), null, List.of()));
        return joins.get(joins.size() - 1);
    }
}
