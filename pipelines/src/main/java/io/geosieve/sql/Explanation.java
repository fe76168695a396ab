package io.geosieve.sql;

import static java.util.Objects.requireNonNull;

import io.geosieve.expr.Expr;
import io.geosieve.expr.Operator;
import io.geosieve.expr.Source;
import io.geosieve.history.Search;
import io.geosieve.options.Quantities;
import io.geosieve.read.points.ReadOptions;
import io.geosieve.sieve.Aggregation;
import io.geosieve.sieve.Latest;
import io.geosieve.sieve.Output;
import io.geosieve.sieve.Plan;
import io.geosieve.sieve.Selection;
import io.geosieve.stats.Budget;
import io.geosieve.stats.Sampling;
import io.geosieve.stream.Lookback;
import io.geosieve.stream.StreamSource;
import io.geosieve.window.Windows;
import io.geosieve.write.Column;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Describes a plan for people. The wording may change between releases. */
final class Explanation {
    private static final int LISTED = 12;
    private static final Map<Operator, String> INFIX = Map.of(
            Operator.ADD,
            "+",
            Operator.SUBTRACT,
            "-",
            Operator.MULTIPLY,
            "*",
            Operator.DIVIDE,
            "/",
            Operator.MODULO,
            "%",
            Operator.EQUAL,
            "=",
            Operator.LESS,
            "<",
            Operator.LESS_OR_EQUAL,
            "<=",
            Operator.AND,
            "AND",
            Operator.OR,
            "OR");

    private final Planned planned;
    private final Plan plan;
    private final List<String> steps = new ArrayList<>();

    private Explanation(Planned planned) {
        this.planned = planned;
        this.plan = planned.plan();
    }

    static String of(Planned planned) {
        Explanation explanation = new Explanation(planned);
        explanation.reading();
        explanation.joining();
        explanation.showing();
        return String.join("\n", explanation.steps);
    }

    /** Of an input that is a record's, a region's or a table's. */
    static String of(Expr.Input input) {
        return input.name().isEmpty() ? lower(input.source()) : input.name();
    }

    private void reading() {
        ReadOptions read = planned.read();
        StreamSource source = planned.stream().source();
        List<String> columns = new ArrayList<>(read.needsPosition() ? List.of("lon", "lat") : List.of());
        columns.addAll(read.needsTime() ? List.of("time") : List.of());
        columns.addAll(read.needsAltitude() ? List.of("altitude") : List.of());
        columns.addAll(read.values());
        read.fields().forEach(field -> columns.add(field.name()));
        steps.add("read " + planned.stream().name() + " ("
                + (source == null ? "a file" : Objects.toString(source.kafka(), "pushed")) + "): "
                + (columns.isEmpty() ? "no column" : String.join(", ", new LinkedHashSet<>(columns))));
        Search search = planned.search();
        if (search != null) {
            steps.add(search.describe(requireNonNull(planned.stream().history())));
        }
        if (planned.tracking() != null) {
            steps.addAll(TrackPlanner.describe(planned.tracking()));
        }
        Lookback lookback = planned.lookback();
        if (lookback != null) {
            steps.addAll(lookback.describe());
        }
        Sampling sampling = plan.sampling();
        if (sampling != null) {
            List<String> budgets = new ArrayList<>();
            sampling.accuracy()
                    .ifPresent(accuracy -> budgets.add("an error of "
                            + (accuracy.relative() ? JoinSql.percent(accuracy.error()) : accuracy.error())));
            sampling.latency().ifPresent(latency -> budgets.add("a latency of " + Quantities.spell(latency.lag())));
            if (sampling.budget() instanceof Budget.Fraction fraction) {
                budgets.add("a fraction of " + JoinSql.percent(fraction.share()));
            }
            steps.add("sample with " + lower(plan.sampler()) + " for " + String.join(" and ", budgets) + ", at "
                    + JoinSql.percent(sampling.confidence()) + " confidence");
        }
    }

    private void joining() {
        Selection selection = plan.selection();
        step("filter records: ", selection.recordFilter());
        Selection.LayerJoin layer = selection.layer();
        if (layer != null) {
            steps.add(lower(layer.kind()) + " join layer " + layer.name()
                    + (layer.metres() == 0 ? " by geohash cell, then polygon" : " within " + layer.metres() + " m")
                    + (layer.oneRegion() ? ", to one region" : ""));
            step("  and ", layer.condition());
        }
        for (Selection.TableJoin table : selection.tables()) {
            steps.add(lower(table.kind()) + " join table " + table.name() + " by hash of " + list(table.keys()));
            step("  and ", table.condition());
        }
        step("filter joined rows: ", selection.pairFilter());
    }

    private void showing() {
        Aggregation aggregation = plan.aggregation();
        Windows windows = plan.windows();
        Output output = plan.output();
        if (aggregation != null) {
            steps.add("aggregate" + (aggregation.keys().isEmpty() ? "" : " by " + list(aggregation.keys()))
                    + " on each thread, then merge");
            if (windows != null) {
                steps.add((aggregation.running()
                                ? "running totals"
                                : "windows of " + Quantities.spell(Duration.ofMillis(windows.size())))
                        + " every " + Quantities.spell(Duration.ofMillis(windows.every())) + " in " + windows.zone());
            }
        }
        Latest latest = plan.latest();
        if (latest != null && windows != null) {
            steps.add("keep the latest record of each " + text(latest.entity()) + ", and show it every "
                    + Quantities.spell(Duration.ofMillis(windows.every())) + " in " + windows.zone());
            step("  if ", latest.condition() instanceof Expr.Constant ? null : latest.condition());
        }
        step(output.changes() ? "alert on changes of: " : "keep groups with: ", output.having());
        if (!output.order().isEmpty()) {
            steps.add("sort by "
                    + output.order().stream()
                            .map(order -> text(order.by()) + (order.descending() ? " DESC" : ""))
                            .collect(Collectors.joining(", ")));
        }
        if (output.limit() != Output.NO_LIMIT) {
            steps.add("keep the first " + output.limit()
                    + (output.limitBy().isEmpty() ? "" : " of each " + list(output.limitBy())));
        }
        steps.add("emit " + plan.columns().stream().map(Column::name).collect(Collectors.joining(", "))
                + (planned.into() == null ? "" : " into " + planned.into()));
    }

    private void step(String label, @Nullable Expr expr) {
        if (expr != null) {
            steps.add(label + text(expr));
        }
    }

    private String list(List<Expr> exprs) {
        return exprs.stream().limit(LISTED).map(this::text).collect(Collectors.joining(", "))
                + (exprs.size() > LISTED ? ", ..." : "");
    }

    private String text(Expr expr) {
        if (expr instanceof Expr.Constant constant) {
            return Spelling.literal(constant.value());
        }
        if (expr instanceof Expr.Input input) {
            int column = plan.output().cells().indexOf(input);
            return input.source().compareTo(Source.KEY) >= 0 && column >= 0
                    ? plan.columns().get(column).name()
                    : input.source().isEstimate() ? lower(input.source()) : of(input);
        }
        Expr.Call call = (Expr.Call) expr;
        String symbol = INFIX.get(call.operator());
        return symbol == null
                ? call.name() + "(" + list(call.arguments()) + ")"
                : call.arguments().stream()
                        .map(argument -> argument instanceof Expr.Call inner && INFIX.containsKey(inner.operator())
                                ? "(" + text(inner) + ")"
                                : text(argument))
                        .collect(Collectors.joining(" " + symbol + " "));
    }

    private static String lower(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
