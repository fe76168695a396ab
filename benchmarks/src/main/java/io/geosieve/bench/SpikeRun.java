package io.geosieve.bench;

import io.geosieve.demo.Replay;
import io.geosieve.demo.Schedule;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.jet.LocalJob;
import io.geosieve.stats.Sampling;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one query did before, in and after one spike.
 *
 * @param readings about fifty a second
 * @param endSecond when the spike ended
 * @param coverage the lowest of count, sum and average; null without intervals
 * @param heapBytes what was alive at the end of the run
 */
record SpikeRun(
        List<Reading> readings, double endSecond, @Nullable Double coverage, long heapBytes) {
    static final Duration BUDGET = Duration.ofSeconds(1);
    static final int CALM_SECONDS = 2;
    /** A second more than recovery may take. */
    private static final int LONGEST_AFTERMATH_SECONDS = 11;
    /** Long enough for the controller to change its mind, and for the last sampled window to end. */
    private static final double SETTLED_SECONDS = 1.5;

    private static final Duration INTERVAL = Duration.ofMillis(20);

    /** The lag is the replay's own, so it also shows a query that has stopped reporting. */
    record Reading(double second, double lag, double fraction, long kept) {}

    /** Plays a calm time at the base rate, the spike, and calm again. An exact query is stopped when the spike ends. */
    static SpikeRun play(Traffic traffic, @Nullable Sampling sampling, double baseRate, List<Schedule.Phase> spike)
            throws InterruptedException {
        List<Schedule.Phase> phases = new ArrayList<>(spike);
        phases.add(0, new Schedule.Phase(CALM_SECONDS, baseRate));
        double end = new Schedule(phases).seconds();
        double stop = sampling == null ? end : end + LONGEST_AFTERMATH_SECONDS;
        phases.add(new Schedule.Phase(2 * LONGEST_AFTERMATH_SECONDS, baseRate));
        Replay replay = traffic.replay(new Schedule(phases));
        Plan plan = traffic.plan(sampling);
        Estimates results = new Estimates(plan);
        List<Reading> readings = new ArrayList<>();
        try (LocalJob query = traffic.start(replay, plan, results)) {
            double unsettled = end;
            for (double second = 0; second < Math.min(stop, unsettled + SETTLED_SECONDS) && !query.await(INTERVAL); ) {
                second = replay.elapsed();
                Reading reading = new Reading(
                        second,
                        replay.lag(),
                        query.share().throttle().fraction(),
                        query.share().throttle().load().kept());
                readings.add(reading);
                unsettled = isSettled(reading) ? unsettled : Math.max(end, second);
            }
            Map<Estimates.Key, Estimates.Row> rows = results.rows();
            long heap = liveHeap();
            return new SpikeRun(readings, end, traffic.judge(replay, rows).lowest(), heap);
        }
    }

    /** Over the whole run, since a backlog outlasts its spike. */
    double peakLag() {
        return readings.stream().mapToDouble(Reading::lag).max().orElseThrow();
    }

    /** The share of the spike's time in which the lag was within the budget. A gap between readings counts as its end does. */
    double withinBudget() {
        double over = 0;
        for (int i = 1; i < readings.size(); i++) {
            double inSpike = Math.min(endSecond, readings.get(i).second())
                    - Math.max(CALM_SECONDS, readings.get(i - 1).second());
            over += readings.get(i).lag() > BUDGET.toMillis() / 1e3 ? Math.max(0, inSpike) : 0;
        }
        return Math.max(0, 1 - over / (endSecond - CALM_SECONDS));
    }

    /** The records kept in each whole second of the spike. */
    DoubleSummaryStatistics keptInSpike() {
        return IntStream.range(CALM_SECONDS, (int) endSecond)
                .mapToDouble(this::keptDuring)
                .summaryStatistics();
    }

    double keptDuring(int second) {
        Reading from = firstFrom(second);
        Reading to = firstFrom(second + 1);
        return to.second() > from.second() ? (to.kept() - from.kept()) / (to.second() - from.second()) : 0;
    }

    double lowestFraction() {
        return readings.stream().mapToDouble(Reading::fraction).min().orElseThrow();
    }

    /** The seconds from the spike's end until all is read, in time, for good; null if that was not seen. */
    @Nullable
    Double recovery() {
        double unsettled = readings.stream()
                .filter(reading -> !isSettled(reading))
                .mapToDouble(Reading::second)
                .max()
                .orElse(0);
        return lastSecond() - unsettled < 1 ? null : Math.max(0, unsettled - endSecond);
    }

    double lastSecond() {
        return readings.get(readings.size() - 1).second();
    }

    private Reading firstFrom(double second) {
        return readings.stream()
                .filter(reading -> reading.second() >= second)
                .findFirst()
                .orElse(readings.get(readings.size() - 1));
    }

    private static boolean isSettled(Reading reading) {
        return reading.fraction() == 1 && reading.lag() <= BUDGET.toMillis() / 1e3;
    }

    private static long liveHeap() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
