package io.geosieve.plan.rule;

import io.geosieve.plan.Output;
import io.geosieve.plan.PlanNode;
import java.time.ZoneId;

/** Takes the analyzer's tree through the rules, to one that can run. */
public final class Optimizer {
    private Optimizer() {}

    /** What must happen before plans are compared for sharing. */
    public static Output prepare(Output analyzed) {
        return (Output) analyzed.rewrite(PushFilterDown::apply);
    }

    /** Takes a prepared tree. */
    public static Output finish(Output prepared, ZoneId zone) {
        PlanNode pruned =
                PruneColumns.apply(prepared.rewrite(GroupByRegion::apply).rewrite(StratifySample::apply));
        return (Output) PruneColumns.apply(AddExchanges.apply(NoteTimeUse.apply(NarrowScan.apply(pruned, null), zone)));
    }
}
