package io.geosieve.sql;

import io.geosieve.connector.HistoryScanSource;
import io.geosieve.connector.history.Extent;
import io.geosieve.plan.Plan;
import io.geosieve.plan.Scan;

/** The plan of a DELETE on a stream: a query that gives the id of each record that is meant. */
public final class Deletion {
    private final Plan plan;
    private final Scan target;

    private Deletion(Plan plan) {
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
        Place at = delete.select().query().at();
        if (stream.history() == null) {
            throw at.error("the records of " + stream.name() + " are in its "
                    + (stream.source() == null ? "file" : "topic") + ", which DELETE does not change");
        }
        Deletion deletion =
                new Deletion(Planner.plan(id, delete.select(), schema).plan());
        if (deletion.target.source() instanceof HistoryScanSource kept
                && !kept.search().moments().isEmpty()) {
            throw at.error("DELETE does not take time = NOW or AS OF. Give the time of the records");
        }
        return deletion;
    }

    /** Over the stream's history. */
    public Plan plan() {
        return plan;
    }

    /** Where the records of the history that are meant can be. */
    public Extent extent() {
        return ((HistoryScanSource) target.source()).search().extent();
    }
}
