package io.geosieve.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a continuous plan is doing, over all members. Counts run from its first start.
 *
 * @param reportedMillis when this was written; about once a second while the plan runs
 * @param rejected by reason, {@code late} among them
 * @param watermark the event time up to which windows are closed; {@code Long.MIN_VALUE} before there is one
 * @param lagMillis of the slowest scanner
 * @param fraction the lowest that the controller allows any member
 * @param problem what keeps the plan from reading, such as a broker that is down
 * @param warning what a user should change, such as a lateness that is too short
 */
public record PlanProgress(
        long reportedMillis,
        long offered,
        long kept,
        Map<String, Long> rejected,
        List<RejectedRecord> latestRejects,
        long watermark,
        long lagMillis,
        double fraction,
        @Nullable String problem,
        @Nullable String warning) {
    /** Of a plan that has not run yet. */
    public static final PlanProgress NONE =
            new PlanProgress(0, 0, 0, Map.of(), List.of(), Long.MIN_VALUE, 0, 1, null, null);

    /** The same, for a job that runs and has this problem. */
    public PlanProgress with(String trouble) {
        return new PlanProgress(
                reportedMillis,
                offered,
                kept,
                rejected,
                latestRejects,
                watermark,
                lagMillis,
                fraction,
                trouble,
                warning);
    }

    /** The same counts, for a job that does not run. */
    public PlanProgress stoppedBy(String cause) {
        return new PlanProgress(
                reportedMillis,
                offered,
                kept,
                rejected,
                latestRejects,
                Long.MIN_VALUE,
                lagMillis,
                fraction,
                cause,
                warning);
    }
}
