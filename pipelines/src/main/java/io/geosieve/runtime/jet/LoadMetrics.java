package io.geosieve.runtime.jet;

import com.hazelcast.jet.core.metrics.JobMetrics;
import com.hazelcast.jet.core.metrics.Measurement;
import com.hazelcast.jet.core.metrics.MetricTags;
import com.hazelcast.jet.core.metrics.Metrics;
import io.geosieve.control.Load;
import io.geosieve.control.Throttle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Carries each member's {@link Load} to the controller as Jet job metrics. */
public final class LoadMetrics {
    private static final List<String> NAMES = List.of(
            "clockMicros", "busyMicros", "sampledMicros", "recordsOffered", "recordsKept", "lagMicros", "fractionPpb");
    private static final double BILLION = 1e9;
    private static final long INTERVAL_NANOS = 20_000_000;

    private final Throttle throttle;
    private long publishedAt = System.nanoTime();

    public LoadMetrics(Throttle throttle) {
        this.throttle = throttle;
    }

    /** Call it often, on the thread of one processor of each member. */
    public void publish() {
        if (System.nanoTime() - publishedAt < INTERVAL_NANOS) {
            return;
        }
        publishedAt = System.nanoTime();
        Load load = throttle.load();
        long[] values = {
            load.clockMicros(),
            load.busyMicros(),
            load.sampledMicros(),
            load.offered(),
            load.kept(),
            load.lagMicros(),
            Math.round(load.fraction() * BILLION)
        };
        for (int i = 0; i < values.length; i++) {
            Metrics.metric(NAMES.get(i)).set(values[i]);
        }
    }

    /** By member id. A member that has published nothing yet is left out. */
    static Map<String, Load> read(JobMetrics metrics) {
        Map<String, List<Long>> values = new HashMap<>();
        for (String name : NAMES) {
            for (Measurement measurement : metrics.get(name)) {
                values.computeIfAbsent(measurement.tag(MetricTags.MEMBER), member -> new ArrayList<>())
                        .add(measurement.value());
            }
        }
        Map<String, Load> loads = new HashMap<>();
        values.forEach((member, v) -> {
            if (v.size() == NAMES.size()) {
                loads.put(
                        member,
                        new Load(v.get(0), v.get(1), v.get(2), v.get(3), v.get(4), v.get(5), v.get(6) / BILLION));
            }
        });
        return loads;
    }
}
