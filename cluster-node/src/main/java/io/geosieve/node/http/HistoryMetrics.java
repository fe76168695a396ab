package io.geosieve.node.http;

import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.node.streams.HistoryState;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.GaugeMetricFamily;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The figures of the histories. They are the whole cluster's, so only its oldest member shows them. */
final class HistoryMetrics {
    private HistoryMetrics() {}

    static List<MetricFamilySamples> of(List<HistoryState> all) {
        return List.of(
                gauge(
                        "records",
                        "Records that can be queried.",
                        all,
                        history -> Optional.ofNullable(history.view())
                                .map(HistorySnapshot::records)
                                .orElse(0L)),
                gauge(
                        "recent_records",
                        "Records that are in the grid, and not on disk yet.",
                        all,
                        history -> Optional.ofNullable(history.view())
                                .map(HistorySnapshot::recent)
                                .orElse(0L)),
                gauge("bytes", "The size of the Parquet files in use.", all, history -> (double) history.bytes()),
                gauge(
                        "lag_seconds",
                        "How far the history is behind its stream.",
                        all,
                        history -> Objects.requireNonNullElse(history.lagSeconds(), Double.NaN)),
                gauge(
                        "stalled",
                        "1 while the stream cannot be read, or the history cannot be written.",
                        all,
                        history -> history.problem() == null ? 0 : 1));
    }

    private static MetricFamilySamples gauge(
            String name, String help, List<HistoryState> all, ToDoubleFunction<HistoryState> value) {
        GaugeMetricFamily family = new GaugeMetricFamily("geosieve_history_" + name, help, List.of("stream"));
        all.forEach(history -> family.addMetric(List.of(history.stream()), value.applyAsDouble(history)));
        return family;
    }
}
