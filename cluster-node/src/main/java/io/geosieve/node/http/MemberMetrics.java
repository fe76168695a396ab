package io.geosieve.node.http;

import com.hazelcast.core.HazelcastException;
import com.hazelcast.core.HazelcastInstance;
import io.geosieve.node.session.QueryState;
import io.geosieve.node.streams.HistoryState;
import io.geosieve.node.streams.Streams;
import io.geosieve.operator.Tally;
import io.geosieve.state.MemoryPool;
import io.prometheus.client.Collector;
import io.prometheus.client.CounterMetricFamily;
import io.prometheus.client.GaugeMetricFamily;
import io.prometheus.client.Histogram;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What Prometheus reads of one member. Counts are this member's share, so a dashboard sums them. */
public final class MemberMetrics extends Collector {
    private static final List<String> PLAN = List.of("query", "plan");

    private final Histogram latency = Histogram.build(
                    "geosieve_result_latency_seconds",
                    "From the ingestion of the record that made a result due, to that result.")
            .labelNames(PLAN.toArray(String[]::new))
            .buckets(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
            .create();
    private final Set<List<String>> timed = ConcurrentHashMap.newKeySet();
    private final HazelcastInstance member;
    private final BooleanSupplier ready;
    private volatile Optional<Streams> streams = Optional.empty();
    private volatile Function<String, Optional<List<String>>> labels = plan -> Optional.empty();
    private volatile IntSupplier cursors = () -> 0;
    private volatile Supplier<List<HistoryState>> histories = List::of;
    private volatile Supplier<List<QueryState>> queries = List::of;

    public MemberMetrics(HazelcastInstance member, BooleanSupplier ready) {
        this.member = member;
        this.ready = ready;
    }

    /** Adds what there is only once the member has had a quorum. */
    public void follow(Streams running, Function<String, Optional<String>> queryOfPlan, IntSupplier openCursors) {
        labels = plan -> queryOfPlan.apply(plan).map(query -> List.of(query, plan));
        running.onResult((plan, seconds) -> labels.apply(plan).ifPresent(values -> {
            latency.labels(values.toArray(String[]::new)).observe(seconds);
            timed.add(values);
        }));
        streams = Optional.of(running);
        cursors = openCursors;
    }

    public void follow(Supplier<List<QueryState>> running, Supplier<List<HistoryState>> kept) {
        queries = running;
        histories = kept;
    }

    @Override
    public List<MetricFamilySamples> collect() {
        Map<List<String>, Streams.Local> plans = new LinkedHashMap<>();
        streams.map(Streams::local)
                .orElse(Map.of())
                .forEach((plan, local) -> labels.apply(plan).ifPresent(values -> plans.put(values, local)));
        for (List<String> values : List.copyOf(timed)) {
            if (!plans.containsKey(values) && timed.remove(values)) {
                latency.remove(values.toArray(String[]::new));
            }
        }
        CounterMetricFamily rejected = new CounterMetricFamily(
                "geosieve_records_rejected_total", "Records set aside, late ones included.", with(PLAN, "reason"));
        plans.forEach((plan, local) -> local.rejected()
                .forEach((reason, count) -> rejected.addMetric(with(plan, reason), count.doubleValue())));
        List<MetricFamilySamples> families = new ArrayList<>(List.of(
                counter(
                        "geosieve_records_offered_total",
                        "Records that reached the plan, skipped and rejected ones included.",
                        plans,
                        Tally::offered),
                counter("geosieve_records_kept_total", "Records that the sampler kept.", plans, Tally::kept),
                counter("geosieve_records_matched_total", "Kept records that are in a region.", plans, Tally::matched),
                counter(
                        "geosieve_records_refined_total",
                        "Kept records that needed a geometry test.",
                        plans,
                        Tally::refined),
                rejected,
                gauge(
                        "geosieve_refinement_ratio",
                        "Refined over kept records, since the plan started here.",
                        plans,
                        local -> (double) local.tally().refined()
                                / Math.max(1, local.tally().kept())),
                gauge(
                        "geosieve_lag_seconds",
                        "How far this member is behind the stream.",
                        plans,
                        Streams.Local::lagSeconds),
                gauge(
                        "geosieve_sampling_ratio",
                        "The share of records that the controller allows; 1 when nothing is shed.",
                        plans,
                        Streams.Local::fraction),
                gauge(
                        "geosieve_query_memory_bytes",
                        "What the plan holds of this member's memory pool.",
                        plans,
                        Streams.Local::memoryBytes),
                new GaugeMetricFamily(
                        "geosieve_memory_pool_bytes", "What all queries of this member may hold together.", (double)
                                MemoryPool.PROCESS.capacity()),
                new GaugeMetricFamily(
                        "geosieve_memory_pool_used_bytes", "What they hold, one-time queries included.", (double)
                                MemoryPool.PROCESS.used()),
                new GaugeMetricFamily("geosieve_ready", "1 while this member serves.", ready.getAsBoolean() ? 1 : 0),
                new GaugeMetricFamily(
                        "geosieve_open_cursors",
                        "One-time queries that this member is answering.",
                        cursors.getAsInt())));
        families.addAll(latency.collect());
        families.addAll(ofCluster());
        return families;
    }

    /** A scrape must not fail for want of a quorum: that is when it is needed. */
    private List<MetricFamilySamples> ofCluster() {
        List<MetricFamilySamples> families = new ArrayList<>();
        try {
            families.add(new GaugeMetricFamily(
                    "geosieve_members",
                    "The members that this one sees, itself included.",
                    member.getCluster().getMembers().size()));
            families.add(new GaugeMetricFamily(
                    "geosieve_controller_epoch",
                    "Rises each time a controller takes over; 0 while there is none.",
                    streams.flatMap(Streams::controller)
                            .map(controller -> (double) controller.epoch())
                            .orElse(0.0)));
            if (member.getCluster().getMembers().iterator().next().localMember()) {
                families.addAll(HistoryMetrics.of(histories.get()));
                families.add(stalled());
            }
            return families;
        } catch (HazelcastException | IllegalStateException e) {
            return families;
        }
    }

    /** A query whose job is not running has no other metric. */
    private MetricFamilySamples stalled() {
        GaugeMetricFamily family =
                new GaugeMetricFamily("geosieve_query_stalled", "1 while the query gives no results.", PLAN);
        for (QueryState query : ready.getAsBoolean() ? queries.get() : List.<QueryState>of()) {
            Optional.ofNullable(query.entry().plan())
                    .flatMap(labels)
                    .ifPresent(
                            values -> family.addMetric(values, query.problem().isPresent() ? 1 : 0));
        }
        return family;
    }

    private static List<String> with(List<String> labels, String last) {
        return Stream.concat(labels.stream(), Stream.of(last)).toList();
    }

    private static MetricFamilySamples counter(
            String name, String help, Map<List<String>, Streams.Local> plans, ToDoubleFunction<Tally> value) {
        CounterMetricFamily family = new CounterMetricFamily(name, help, PLAN);
        plans.forEach((plan, local) -> family.addMetric(plan, value.applyAsDouble(local.tally())));
        return family;
    }

    private static MetricFamilySamples gauge(
            String name, String help, Map<List<String>, Streams.Local> plans, ToDoubleFunction<Streams.Local> value) {
        GaugeMetricFamily family = new GaugeMetricFamily(name, help, PLAN);
        plans.forEach((plan, local) -> family.addMetric(plan, value.applyAsDouble(local)));
        return family;
    }
}
