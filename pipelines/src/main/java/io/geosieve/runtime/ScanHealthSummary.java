package io.geosieve.runtime;

import io.geosieve.model.PlanProgress;
import io.geosieve.model.RejectedRecord;
import io.geosieve.model.ScanHealth;
import io.geosieve.operator.Rejections;
import io.geosieve.options.Quantities;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Sums up how a plan's scanners are doing, for people. It lasts until the job restarts. */
final class ScanHealthSummary {
    /** Records are often late if more than one in so many is, among about the last {@link #RECENT}. */
    private static final int OFTEN = 100;

    private static final int RECENT = 100_000;
    private static final int FEWEST_LATE = 10;

    private final Map<Integer, ScanHealth> latest = new TreeMap<>();
    private final Deque<RejectedRecord> examples = new ArrayDeque<>();
    private double recent;
    private double recentLate;

    /** Late records by the lateness that would have kept them. */
    private final NavigableMap<Long, Double> lateBy = new TreeMap<>();

    void add(int scanner, ScanHealth health) {
        latest.put(scanner, health);
        quote(health.examples());
        double fading = Math.exp(-(double) health.offered() / RECENT);
        long late = health.rejected().getOrDefault(Rejections.LATE, 0L);
        recent = recent * fading + (double) health.offered();
        recentLate = recentLate * fading + (double) late;
        lateBy.replaceAll((delay, count) -> count * fading);
        if (late > 0) {
            lateBy.merge(health.lateByMillis(), (double) late, Double::sum);
        }
    }

    void quote(List<RejectedRecord> records) {
        examples.addAll(records);
        while (examples.size() > RejectLog.MOST_EXAMPLES) {
            examples.removeFirst();
        }
    }

    PlanProgress progress(Checkpoint totals, Optional<String> warning) {
        Collection<ScanHealth> all = latest.values();
        return new PlanProgress(
                System.currentTimeMillis(),
                totals.offered,
                totals.kept,
                new TreeMap<>(totals.rejected),
                List.copyOf(examples),
                totals.watermark(),
                all.stream().mapToLong(ScanHealth::lagMillis).max().orElse(0),
                all.stream().mapToDouble(ScanHealth::fraction).min().orElse(1),
                first(ScanHealth::problem).orElse(null),
                missed(totals)
                        .or(() -> warning)
                        .or(this::oftenLate)
                        .or(() -> first(ScanHealth::warning))
                        .orElse(null));
    }

    private static Optional<String> missed(Checkpoint totals) {
        return Optional.ofNullable(totals.rejected.get(RejectLog.MISSED))
                .map(records -> String.format(
                        Locale.ROOT,
                        "missed %,d records, which the stream's log had deleted before the query read them. Their"
                                + " windows have the note skipped_unread. Raise log_retention or log_size",
                        records));
    }

    private Optional<String> first(Function<ScanHealth, @Nullable String> text) {
        return latest.values().stream().map(text).filter(Objects::nonNull).findFirst();
    }

    private Optional<String> oftenLate() {
        if (recentLate < FEWEST_LATE || recentLate * OFTEN < recent) {
            return Optional.empty();
        }
        long enough = 0;
        double covered = 0;
        for (Map.Entry<Long, Double> delay : lateBy.entrySet()) {
            enough = covered < 0.9 * recentLate ? delay.getKey() : enough;
            covered += delay.getValue();
        }
        return Optional.of(String.format(
                Locale.ROOT,
                "%.0f%% of recent records are late. lateness = '%s' would keep most of them",
                100 * recentLate / recent,
                Quantities.spell(roundedUp(enough))));
    }

    private static Duration roundedUp(long millis) {
        long unit = LongStream.of(86_400_000, 3_600_000, 60_000)
                .filter(each -> millis > 2 * each)
                .findFirst()
                .orElse(1000);
        return Duration.ofMillis((millis + unit - 1) / unit * unit);
    }
}
