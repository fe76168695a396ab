package io.geosieve.bench;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.Column;
import io.geosieve.plan.Plan;
import io.geosieve.stats.Estimate;
import io.geosieve.window.Windows;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects the rows of a query for the count, sum and average of one value by window and region. Thread-safe. */
final class Estimates implements Consumer<List<@Nullable Object>> {
    private final List<String> columns;
    private final Map<Key, Row> rows = new HashMap<>();

    record Key(long window, String region) {}

    record Row(Estimate count, Estimate sum, Estimate avg, boolean exact) {}

    Estimates(Plan plan) {
        columns = plan.columns().stream().map(Column::name).toList();
    }

    static Windows tumbling(Duration size) {
        return new Windows(size.toMillis(), size.toMillis(), ZoneOffset.UTC);
    }

    /** Those of the windows that have ended by now. */
    synchronized Map<Key, Row> rows() {
        return new HashMap<>(rows);
    }

    @Override
    public synchronized void accept(List<@Nullable Object> row) {
        OffsetDateTime start = (OffsetDateTime) requireNonNull(cell(row, "window_start"));
        rows.put(
                new Key(start.toInstant().toEpochMilli(), String.valueOf(cell(row, "region"))),
                new Row(
                        estimate(row, "count"),
                        estimate(row, "sum"),
                        estimate(row, "avg"),
                        !isSampled() || String.valueOf(cell(row, "note")).contains("exact")));
    }

    private boolean isSampled() {
        return columns.contains("sampled");
    }

    private Estimate estimate(List<@Nullable Object> row, String name) {
        return isSampled()
                ? new Estimate(number(row, name), number(row, name + "_low"), number(row, name + "_high"))
                : Estimate.exact(number(row, name));
    }

    private double number(List<@Nullable Object> row, String name) {
        return cell(row, name) instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    private @Nullable Object cell(List<@Nullable Object> row, String name) {
        return row.get(columns.indexOf(name));
    }
}
