package io.geosieve.sieve;

import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.read.Field;
import io.geosieve.read.TimeUse;
import io.geosieve.stats.Budget;
import io.geosieve.stats.Layout;
import io.geosieve.stats.RateRule;
import io.geosieve.stats.SamplerKind;
import io.geosieve.stats.Sampling;
import io.geosieve.window.PaneFinder;
import io.geosieve.window.Windows;
import io.geosieve.write.Column;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a query computes, whatever its source. It is sent to every member with the job.
 *
 * @param id names the plan's job, rates and results
 * @param aggregation null if each record has rows of its own
 * @param windows null when the whole input is one window
 * @param sampling null for an exact query
 * @param zone that of the calendar, and of the times in rows
 * @param latest null unless each step shows every entity's latest record
 * @param routedBy the columns in whose literals the queries of a shared plan differ; none if it is not shared. They are also the last keys of the aggregation.
 */
public record Plan(
        String id,
        Selection selection,
        @Nullable Aggregation aggregation,
        Output output,
        @Nullable Windows windows,
        @Nullable Sampling sampling,
        ZoneId zone,
        @Nullable Latest latest,
        List<Expr> routedBy)
        implements Serializable {
    public Plan(
            String id,
            Selection selection,
            @Nullable Aggregation aggregation,
            Output output,
            @Nullable Windows windows,
            @Nullable Sampling sampling,
            ZoneId zone) {
        this(id, selection, aggregation, output, windows, sampling, zone, null, List.of());
    }

    /** The plan of {@code join} with so many value columns. */
    public Plan(
            String id,
            String layer,
            boolean oneRegion,
            Grouping grouping,
            int values,
            @Nullable Windows windows,
            @Nullable Sampling sampling) {
        this(
                id,
                new JoinQuery(
                        layer,
                        oneRegion,
                        grouping,
                        IntStream.rangeClosed(1, values)
                                .mapToObj(Integer::toString)
                                .toList(),
                        null,
                        null,
                        windows,
                        sampling),
                windows == null ? ZoneOffset.UTC : windows.zone());
    }

    public Plan(String id, JoinQuery join, ZoneId zone) {
        this(id, join.selection(), join.aggregation(), join.output(), join.windows(), join.sampling(), zone);
    }

    public Plan named(String otherId) {
        return new Plan(otherId, selection, aggregation, output, windows, sampling, zone, latest, routedBy);
    }

    public Plan ofLatest(Selection ofEntities, Latest shown) {
        return new Plan(id, ofEntities, aggregation, output, windows, sampling, zone, shown, routedBy);
    }

    /** The plan that serves any literals of these columns, given its selection without the conditions on them. */
    public Plan routed(Selection rest, List<Expr> columns) {
        Aggregation finer = aggregation == null
                ? null
                : new Aggregation(
                        Stream.concat(aggregation.keys().stream(), columns.stream())
                                .toList(),
                        aggregation.values(),
                        aggregation.summed(),
                        aggregation.held(),
                        aggregation.aim(),
                        aggregation.running());
        return new Plan(id, rest, finer, output, windows, sampling, zone, latest, columns);
    }

    public boolean isShared() {
        return !routedBy.isEmpty();
    }

    public List<Column> columns() {
        return output.columns();
    }

    /** The columns that tell a row's window and group; none for the rows of records. */
    public List<Integer> keyColumns() {
        return output.keyColumns();
    }

    /** Whether it has windows or running totals, so that a record can be late. */
    public boolean isTimed() {
        return windows != null;
    }

    /** Results can become due only when event time crosses a border of these panes. Null unless the plan is timed. */
    public @Nullable PaneFinder newPaneFinder() {
        return windows == null ? null : windows.newPaneFinder();
    }

    public Layout layout() {
        return new Layout(aggregation == null ? 0 : aggregation.values().size(), sampling != null);
    }

    public Optional<Budget.Latency> latency() {
        return sampling == null ? Optional.empty() : sampling.latency();
    }

    /** The sampler that is used. Balancing needs groups that a position alone tells; without them all take one rate. */
    public SamplerKind sampler() {
        Selection.LayerJoin layer = selection.layer();
        boolean hasStrata = layer != null
                && layer.kind() != Selection.Kind.LEFT
                && layer.metres() == 0
                && aggregation != null
                && aggregation.isByRegion();
        return sampling == null || (sampling.sampler() == SamplerKind.BALANCED && !hasStrata)
                ? SamplerKind.SRS
                : sampling.sampler();
    }

    /** With {@code endless}, old counts fade, as they should on a stream. */
    public RateRule newRateRule(boolean endless) {
        if (sampling == null || aggregation == null) {
            return RateRule.of(
                    new Sampling(new Budget.Fraction(1), SamplerKind.SRS, 0.5, 0), layout(), windows, endless);
        }
        return RateRule.of(
                new Sampling(sampling.budget(), sampler(), sampling.confidence(), sampling.seed()),
                layout(),
                aggregation.aim(),
                windows,
                endless);
    }

    /** Every input that the plan reads, once. */
    public List<Expr.Input> inputs() {
        return expressions().stream().flatMap(Expr::inputs).distinct().toList();
    }

    public TimeUse timeUse() {
        return TimeUses.of(windows)
                .and(TimeUses.of(expressions(), zone))
                .and(latest == null ? TimeUse.DAY : TimeUse.AS_WRITTEN);
    }

    private List<Expr> expressions() {
        return Stream.concat(
                        selection.expressions().stream(),
                        (aggregation == null ? carried() : aggregation.expressions()).stream())
                .toList();
    }

    /** The columns that the batches must have besides their values, in this order. */
    public List<Field> fields() {
        return inputs().stream()
                .filter(input -> input.source() == Source.FIELD)
                .map(Expr.Input::field)
                .toList();
    }

    /** What the row of a record carries to the merge. It ends with the record's key, if the plan is shared. */
    List<Expr> carried() {
        return Stream.concat((latest == null ? output.carried() : latest.carried(output)).stream(), routedBy.stream())
                .toList();
    }
}
