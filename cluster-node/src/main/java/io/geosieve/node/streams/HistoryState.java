package io.geosieve.node.streams;

import io.geosieve.connector.history.Extent;
import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.connector.history.Part;
import io.geosieve.connector.history.PartitionTail;
import io.geosieve.model.RejectedRecord;
import io.geosieve.model.ScanHealth;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * How a stream's history is doing.
 *
 * @param view null if it cannot be read
 * @param reports those of its job
 * @param problem why it does not grow or is not written, if so
 */
public record HistoryState(
        String stream,
        ZoneId zone,
        @Nullable HistorySnapshot view,
        List<ScanHealth> reports,
        @Nullable String problem) {
    public static final String COLUMNS =
            "stream,state,records INTEGER,recent INTEGER,files INTEGER,bytes INTEGER,oldest TIME,newest TIME,lag_seconds NUMBER,rejected INTEGER,folder,detail";

    public String state() {
        return problem != null ? "stalled" : reports.isEmpty() ? "starting" : "running";
    }

    public @Nullable Double lagSeconds() {
        return reports.stream()
                .map(report -> report.lagMillis() / 1000.0)
                .max(Double::compare)
                .orElse(null);
    }

    /** Since the history began, rejected and expired records included. */
    public long offered() {
        return sum(PartitionTail::records) + rejected();
    }

    public long rejected() {
        return sum(PartitionTail::rejected);
    }

    public List<RejectedRecord> rejects() {
        return reports.stream().flatMap(report -> report.examples().stream()).toList();
    }

    public long bytes() {
        return parts().stream().mapToLong(Part::bytes).sum();
    }

    public @Nullable String detail() {
        return problem != null
                ? problem
                : reports.stream()
                        .map(ScanHealth::warning)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }

    public List<@Nullable Object> row() {
        Optional<HistorySnapshot> seen = Optional.ofNullable(view);
        Optional<Extent> extent = seen.flatMap(HistorySnapshot::extent);
        return Arrays.asList(
                stream,
                state(),
                seen.map(HistorySnapshot::records).orElse(null),
                seen.map(HistorySnapshot::recent).orElse(null),
                (long) parts().size(),
                bytes(),
                extent.map(all -> time(all.from())).orElse(null),
                extent.map(all -> time(all.to())).orElse(null),
                lagSeconds(),
                rejected(),
                seen.map(all -> HistorySupervisor.FOLDER + "/" + all.plan().id())
                        .orElse(null),
                detail());
    }

    private OffsetDateTime time(long millis) {
        return OffsetDateTime.ofInstant(Instant.ofEpochMilli(millis), zone);
    }

    private List<Part> parts() {
        return view == null ? List.of() : view.manifest().parts();
    }

    private long sum(ToLongFunction<PartitionTail> count) {
        return view == null
                ? 0
                : view.tails().values().stream().mapToLong(count).sum();
    }
}
