package io.geosieve.connector.history;

import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.plan.Sort;
import java.io.Serializable;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which records of a history a one-time query needs. It may take in more, since the plan's own filter follows.
 *
 * @param column the entity or an index, if the query names values of it; else {@link HistoryPlan#NONE}
 * @param values each a Long or a String
 * @param moments if there are any, only each entity's last record at or before each
 * @param newest if above 0, only so many of the newest records: of each value, or without values of all
 */
public record HistorySearch(Extent extent, int column, List<Object> values, List<Long> moments, long newest)
        implements Serializable {
    /** Among the moments: the time at which the query runs. */
    public static final long NOW = Long.MAX_VALUE;

    /** A record that is further ahead of the clock has a wrong time, and must not be an entity's latest until then. */
    static final long AHEAD_MILLIS = 3_600_000;

    private static final long MOST_NEWEST = 100_000;

    public static HistorySearch of(
            HistoryPlan history, List<Expr> conditions, @Nullable Sort sort, List<Long> moments) {
        Extent extent = extentOf(conditions);
        // What is asked of a last record must not decide which that is.
        List<Integer> orders = moments.isEmpty() ? history.orders() : List.of(history.entity());
        HistorySearch search = new HistorySearch(
                moments.isEmpty() ? extent : Extent.ALL.during(extent.from(), Long.MAX_VALUE),
                HistoryPlan.NONE,
                List.of(),
                moments,
                0);
        List<Expr> others = new ArrayList<>(conditions);
        for (int order : orders) {
            for (Expr condition : conditions) {
                Optional<List<Object>> values = order == HistoryPlan.NONE
                        ? Optional.empty()
                        : valuesOf(condition, history.column(order).name());
                if (search.column == HistoryPlan.NONE && values.isPresent()) {
                    search = new HistorySearch(search.extent, order, values.get(), moments, 0);
                    others.remove(condition);
                }
            }
        }
        others.removeIf(condition -> bound(condition)
                .filter(bound -> bound.input().source() == Source.TIME)
                .isPresent());
        return moments.isEmpty() && others.isEmpty() && sort != null && search.wantsOnlyNewest(history, sort)
                ? new HistorySearch(search.extent, search.column, search.values, moments, sort.limit())
                : search;
    }

    /** The times and the box to which conditions hold their records. */
    public static Extent extentOf(List<Expr> conditions) {
        long from = Long.MIN_VALUE;
        long to = Long.MAX_VALUE;
        double[] box = {-180, -90, 180, 90};
        for (Bound bound : conditions.stream()
                .map(HistorySearch::bound)
                .flatMap(Optional::stream)
                .toList()) {
            if (bound.value() instanceof OffsetDateTime time) {
                long millis = time.toInstant().toEpochMilli();
                from = bound.isLower() ? Math.max(from, millis + (bound.isStrict() ? 1 : 0)) : from;
                to = bound.isUpper() ? Math.min(to, millis - (bound.isStrict() ? 1 : 0)) : to;
            } else if (bound.value() instanceof Number degrees) {
                int axis = bound.input().source() == Source.LON ? 0 : 1;
                box[axis] = bound.isLower() ? Math.max(box[axis], degrees.doubleValue()) : box[axis];
                box[axis + 2] = bound.isUpper() ? Math.min(box[axis + 2], degrees.doubleValue()) : box[axis + 2];
            }
        }
        return new Extent(from, to, box[0], box[1], box[2], box[3]);
    }

    /** Whether it reads so little that a job would cost more than the answer. */
    public boolean isLookup(HistoryPlan history) {
        return newest > 0 || (column != HistoryPlan.NONE && column == history.entity());
    }

    /** Whether it needs every record of its extent. */
    boolean isScan() {
        return column == HistoryPlan.NONE && moments.isEmpty() && newest == 0;
    }

    /** For people. */
    public String describe(HistoryPlan history) {
        List<String> words = new ArrayList<>();
        words.add(
                column == HistoryPlan.NONE
                        ? "scan the history"
                        : "look up " + values.size() + " of "
                                + history.column(column).name() + " in the history");
        if (extent.from() != Long.MIN_VALUE) {
            words.add("from " + Instant.ofEpochMilli(extent.from()));
        }
        if (extent.to() != Long.MAX_VALUE) {
            words.add("to " + Instant.ofEpochMilli(extent.to()));
        }
        if (!extent.equals(Extent.ALL.during(extent.from(), extent.to()))) {
            words.add("within a box");
        }
        if (!moments.isEmpty() || newest > 0) {
            words.add(newest > 0 ? "for the newest " + newest : "for each entity's last record");
        }
        return String.join(" ", words) + (isLookup(history) ? ", without a job" : ", as a batch job");
    }

    private boolean wantsOnlyNewest(HistoryPlan history, Sort sort) {
        return sort.limit() <= MOST_NEWEST
                && sort.order().size() == 1
                && sort.order().get(0).descending()
                && sort.order().get(0).by() instanceof Expr.Input by
                && by.source() == Source.TIME
                && sort.limitBy().stream()
                        .allMatch(key -> column != HistoryPlan.NONE
                                && isField(key, history.column(column).name()));
    }

    private static boolean isField(Expr expr, String name) {
        return expr instanceof Expr.Input input
                && input.source() == Source.FIELD
                && input.name().equals(name);
    }

    /** Empty unless the condition holds the column to constants that have keys. */
    private static Optional<List<Object>> valuesOf(Expr condition, String column) {
        if (!(condition instanceof Expr.Call call)
                || (call.operator() != Operation.EQUAL && call.operator() != Operation.IN)
                || !isField(
                        call.arguments()
                                .get(
                                        call.operator() == Operation.EQUAL
                                                        && call.arguments().get(0) instanceof Expr.Constant
                                                ? 1
                                                : 0),
                        column)) {
            return Optional.empty();
        }
        Set<Object> values = new LinkedHashSet<>();
        int constants = 0;
        for (Expr side : call.arguments()) {
            if (side instanceof Expr.Constant constant) {
                Object value = constant.value();
                constants++;
                if (value instanceof Long || value instanceof String) {
                    values.add(value);
                } else if (value instanceof Double number && Numbers.isWhole(number)) {
                    values.add(number.longValue());
                } else if (value != null) {
                    return Optional.empty();
                }
            }
        }
        return constants == call.arguments().size() - 1 ? Optional.of(List.copyOf(values)) : Optional.empty();
    }

    private record Bound(Expr.Input input, Object value, boolean isLower, boolean isUpper, boolean isStrict) {}

    /** Of a comparison of the time or a coordinate with a constant. */
    private static Optional<Bound> bound(Expr condition) {
        if (condition instanceof Expr.Call call
                && Set.of(Operation.EQUAL, Operation.LESS, Operation.LESS_OR_EQUAL)
                        .contains(call.operator())) {
            boolean equal = call.operator() == Operation.EQUAL;
            for (int side = 0; side < 2; side++) {
                if (call.arguments().get(side) instanceof Expr.Input input
                        && Set.of(Source.TIME, Source.LON, Source.LAT).contains(input.source())
                        && call.arguments().get(1 - side) instanceof Expr.Constant constant
                        && constant.value() != null) {
                    return Optional.of(new Bound(
                            input,
                            constant.value(),
                            equal || side == 1,
                            equal || side == 0,
                            call.operator() == Operation.LESS));
                }
            }
        }
        return Optional.empty();
    }
}
