package io.geosieve.sql;

import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.plan.Output;
import io.geosieve.plan.Plan;
import io.geosieve.plan.PlanNode;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A query that is ready to run.
 *
 * @param name that of the query, or else the plan's id
 * @param into null unless its rows also go to Kafka
 * @param layer the layer whose regions its rows are about, if any
 * @param prepared the tree before the rules that {@link Sharing} must come before. Null if the query reads a view: the catalog
 *     keeps the text of only one query of a shared plan, so it could not tell which views the others need. Also null if it has options, since it then needs a log of its own
 */
public record Planned(
        String name,
        Plan plan,
        @Nullable KafkaTopic into,
        @Nullable String layer,
        @Nullable Output prepared,
        QueryTraits traits) {
    /** Whether it runs until it is ended. */
    public boolean continuous() {
        return !plan.root().ends();
    }

    /** Only of a continuous query. */
    public StreamPlan streamPlan() {
        return new StreamPlan(name, plan, into, traits.limits);
    }

    /** The tree of the plan, a node to a line, with what the notes have to add to each. */
    public List<String> explain(Function<PlanNode, String> notes) {
        return plan.explain(
                node -> (node instanceof Output && into != null ? " into " + into : "") + notes.apply(node));
    }

    /** Whether the same query, as it was planned before a layer, table or view was replaced, may run on as it is. */
    public boolean fits(Planned old) {
        return plan.root().input().equals(old.plan.root().input())
                && plan.root().cells().equals(old.plan.root().cells());
    }
}
