package io.geosieve.node.http;

import io.geosieve.model.PlanProgress;
import io.geosieve.plan.Plan;
import io.geosieve.stats.Budget;
import io.geosieve.stats.Sampling;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The answer of {@code /api/v1/queries/NAME}.
 *
 * @param id changes when the query is replaced
 * @param keys the columns that tell a row's window and group
 * @param layerVersion changes when the layer is replaced
 * @param progress that of its plan, which other queries may share; null until there is a report
 */
public record QueryFacts(
        String name,
        String id,
        String sql,
        String state,
        @Nullable String detail,
        List<ResultColumns.Entry> columns,
        List<String> keys,
        @Nullable String layer,
        @Nullable String layerVersion,
        @Nullable Limits budget,
        @Nullable Progress progress) {
    /** What a budget says. Shares are from 0 to 1. */
    public record Limits(
            @Nullable Double latencySeconds,
            @Nullable Double relativeError,
            @Nullable Double absoluteError,
            @Nullable Double fraction,
            double confidence) {
        /** Null for an exact plan. */
        public static @Nullable Limits of(Plan plan) {
            Sampling sampling = plan.sampling().orElse(null);
            if (sampling == null) {
                return null;
            }
            Optional<Budget.Accuracy> accuracy = sampling.accuracy();
            return new Limits(
                    sampling.latency()
                            .map(latency -> latency.lag().toMillis() / 1e3)
                            .orElse(null),
                    accuracy.filter(Budget.Accuracy::relative)
                            .map(Budget.Accuracy::error)
                            .orElse(null),
                    accuracy.filter(error -> !error.relative())
                            .map(Budget.Accuracy::error)
                            .orElse(null),
                    sampling.budget() instanceof Budget.Fraction fraction ? Double.valueOf(fraction.share()) : null,
                    sampling.confidence());
        }
    }

    /** Counts run from the plan's start, so two reports give rates. */
    public record Progress(long reportedMillis, long offered, long kept, long rejected, double lagSeconds) {
        static Progress of(PlanProgress now) {
            return new Progress(
                    now.reportedMillis(),
                    now.offered(),
                    now.kept(),
                    now.rejected().values().stream().mapToLong(Long::longValue).sum(),
                    now.lagMillis() / 1e3);
        }
    }

    public static List<String> keysOf(Plan plan) {
        return plan.keyColumns().stream()
                .map(column -> plan.columns().get(column).name())
                .toList();
    }
}
