package io.geosieve.sql;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.HistoryScanSource;
import io.geosieve.connector.LogScanSource;
import io.geosieve.connector.TextSource;
import io.geosieve.connector.history.Extent;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.format.write.CellText;
import io.geosieve.plan.Filter;
import io.geosieve.plan.Output;
import io.geosieve.plan.Plan;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The plan of a DELETE on a stream: a query that gives the id of each record that is meant, and perhaps its entity. */
public final class Deletion {
    private final StreamDefinition stream;
    private final Plan plan;
    private final Scan target;

    private Deletion(StreamDefinition stream, Plan plan) {
        this.stream = stream;
        this.plan = plan;
        int relation = plan.root().cells().get(0).relation();
        target = plan.root()
                .all(Scan.class)
                .filter(scan -> scan.relation() == relation)
                .findFirst()
                .orElseThrow();
    }

    /** The id is for the plan. */
    public static Deletion of(String id, Statement.Modify delete, StreamDefinition stream, Schema schema) {
        Query.Select query = (Query.Select) delete.select().query();
        if (stream.history() == null && !stream.isPushed()) {
            throw query.at()
                    .error("the records of " + stream.name() + " are in its "
                            + (stream.source() == null ? "file" : "topic") + ", which DELETE does not change");
        }
        Deletion records = new Deletion(stream, Planner.planOverKept(id, query, schema));
        if (records.target.source() instanceof HistoryScanSource kept
                && !kept.search().moments().isEmpty()) {
            throw query.at().error("DELETE does not take time = NOW or AS OF. Give the time of the records");
        }
        return records.entity()
                .map(entity -> new Deletion(stream, Planner.planOverKept(id, withColumn(query, entity), schema)))
                .orElse(records);
    }

    /** Only of a stream that has one. */
    public Plan overHistory() {
        return plan;
    }

    /** Only of a push stream. It reads each partition up to its offset. */
    public Plan overLog(List<Long> until) {
        Scan log = target.with(
                new LogScanSource(requireNonNull(stream.source()), ((TextSource) target.source()).read(), until));
        return new Plan(plan.id(), (Output) plan.root().rewrite(node -> node.equals(target) ? log : node), plan.zone());
    }

    /** Where the records of the history that are meant can be. */
    public Extent extent() {
        return ((HistoryScanSource) target.source()).search().extent();
    }

    /**
     * The column that tells whose record it is, if the condition asks about nothing else, and so means entities as a whole. The
     * plan then gives it as its second column. In a stream without the option entity, it is any column that is held to constants.
     */
    public Optional<String> entity() {
        List<Expr.Input> asked = target.columns().stream()
                .filter(column -> column.source() != Source.OFFSET)
                .toList();
        String declared = stream.entity();
        Optional<String> entity = declared != null
                ? Optional.of(
                        stream.header().called(declared).stream().findFirst().orElse(declared))
                : asked.stream()
                        .findFirst()
                        .map(Expr.Input::name)
                        .filter(column -> !constants().isEmpty());
        return entity.filter(name -> asked.stream()
                .allMatch(column ->
                        column.source() == Source.FIELD && column.name().equalsIgnoreCase(name)));
    }

    /** The values in a condition such as {@code vid IN (3, 4)}, as SELECT prints them. Queries may know entities that no kept record has. */
    public List<String> constants() {
        PlanNode node = plan.root();
        while (node.inputs().size() == 1 && !(node instanceof Filter)) {
            node = node.inputs().get(0);
        }
        if (node instanceof Filter filter
                && filter.input().equals(target)
                && filter.condition() instanceof Expr.Call call
                && List.of(Operation.EQUAL, Operation.IN).contains(call.operator())
                && call.arguments().stream().noneMatch(Expr.Call.class::isInstance)) {
            return call.arguments().stream()
                    .flatMap(side -> side instanceof Expr.Constant constant
                            ? Stream.ofNullable(constant.value())
                            : Stream.empty())
                    .map(CellText::of)
                    .toList();
        }
        return List.of();
    }

    private static Query withColumn(Query.Select query, String column) {
        List<Query.Item> items = new ArrayList<>(query.items());
        items.add(new Query.Item(new Syntax.Name(List.of(column), query.at()), "#1", ""));
        return new Query.Select(
                query.at(), false, items, query.from(), query.where(), List.of(), null, List.of(), null, Clauses.NONE);
    }
}
