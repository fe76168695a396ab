package io.geosieve.cli;

import io.geosieve.control.Period;
import io.geosieve.demo.District;
import io.geosieve.options.Quantities;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What the demo shows: the recent input, sampling rate, lag and bounds, and the latest window. It fits 80 by 24, and sets
 * no mode of the terminal, so there is nothing to restore however the process ends.
 */
final class DemoView {
    static final String CLEAR_SCREEN = "\033[H\033[2J";
    private static final String LEVELS = "▁▂▃▄▅▆▇█";
    private static final int HISTORY = 36;
    private static final int DISTRICTS_SHOWN = 9;
    private static final String ROW = "%-11s %12s %-10s %8s %-8s %11s";
    private static final String BOLD = "1";
    private static final String DIM = "2";
    private static final String GREEN = "32";
    private static final String YELLOW = "33";

    private final double capacity;
    private final double highestRate;
    private final Duration budget;
    private final String console;
    private final boolean coloured =
            System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    private final Deque<Moment> history = new ArrayDeque<>();

    /** What was measured in the time up to one second, and the latest window's districts. */
    record Moment(double second, double perSecond, Period period, List<District> districts) {
        double keptShare() {
            return period.offered() == 0 ? 1 : (double) period.kept() / period.offered();
        }

        /** The widest interval of a speed, as a share of that speed. */
        double widestBound() {
            return districts.stream()
                    .filter(district -> !Double.isNaN(district.speedMargin()))
                    .mapToDouble(district -> district.speedMargin() / district.speed())
                    .max()
                    .orElse(0);
        }
    }

    /** Rates are in records a second. */
    DemoView(double capacity, double highestRate, Duration budget, String console) {
        this.console = console;
        this.capacity = capacity;
        this.highestRate = highestRate;
        this.budget = budget;
    }

    String line(Moment now) {
        return format(
                "%3.0f s  %-9s  input %5.1f M/s  sampled %5.1f%%  lag %.2f s  bounds ± %.2f%%",
                now.second(),
                phase(now),
                now.perSecond() / 1e6,
                100 * now.keptShare(),
                now.period().lag(),
                100 * now.widestBound());
    }

    /** Adds the moment to the history, and gives a whole screen, to be drawn over the last one. */
    String screen(Moment now) {
        history.addLast(now);
        if (history.size() > HISTORY) {
            history.removeFirst();
        }
        double widest = history.stream().mapToDouble(Moment::widestBound).reduce(Double.MIN_NORMAL, Math::max);
        List<String> lines = new ArrayList<>();
        lines.add(style(BOLD, "GeoSieve demo")
                + format("   simulated data   %.0f s   ", now.second())
                + style(colour(now), phase(now)));
        lines.add("");
        lines.add(gauge(
                "input",
                moment -> moment.perSecond() / highestRate,
                format("%.1f M/s", now.perSecond() / 1e6),
                format("exact up to %.1f", capacity / 1e6)));
        lines.add(gauge("sampled", Moment::keptShare, format("%.1f%%", 100 * now.keptShare()), ""));
        lines.add(gauge(
                "bounds",
                moment -> moment.widestBound() / widest,
                now.widestBound() == 0 ? "exact" : format("± %.2f%%", 100 * now.widestBound()),
                "widest, of a speed"));
        lines.add(gauge(
                "lag",
                moment -> moment.period().lag() * 1e3 / budget.toMillis(),
                format("%.2f s", now.period().lag()),
                "budget " + Quantities.spell(budget)));
        lines.add("");
        lines.add(style(BOLD, format(ROW, "district", "reports/s", "", "km/h", "", "sampled")));
        lines.addAll(rows(now.districts()));
        lines.add("");
        lines.add(style(DIM, "In a rush hour, more arrives than this machine can join. To keep the budget it"));
        lines.add(style(DIM, "samples, and ± gives each answer's 95% interval. Ctrl-C ends the demo."));
        lines.add("The live map is at " + style(BOLD, console));
        return "\033[H" + String.join("\033[K\n", lines) + "\033[J\n";
    }

    private String gauge(String name, ToDoubleFunction<Moment> share, String figure, String remark) {
        StringBuilder chart = new StringBuilder(style(DIM, "·".repeat(HISTORY - history.size())));
        for (Moment moment : history) {
            int level = (int) Math.round(Math.min(1, share.applyAsDouble(moment)) * (LEVELS.length() - 1));
            chart.append(style(colour(moment), LEVELS.substring(level, level + 1)));
        }
        return format("%-8s %s %s  %s", name, chart, style(BOLD, format("%10s", figure)), style(DIM, remark));
    }

    /** Some districts from the busiest to the quietest, whose bounds differ most. */
    private static List<String> rows(List<District> districts) {
        List<District> byCount = districts.stream()
                .sorted(Comparator.comparingDouble(district -> -district.count()))
                .toList();
        return IntStream.range(0, DISTRICTS_SHOWN)
                .mapToObj(i ->
                        byCount.isEmpty() ? "" : row(byCount.get(i * (byCount.size() - 1) / (DISTRICTS_SHOWN - 1))))
                .toList();
    }

    private static String row(District district) {

        return format(
                ROW,
                district.name(),
                format("%,.0f", district.count()),
                district.exact() ? "exact" : format("± %,.0f", district.countMargin()),
                format("%.2f", district.speed()),
                district.exact()
                        ? "exact"
                        : !Double.isNaN(district.speedMargin()) ? format("± %.2f", district.speedMargin()) : "too few",
                format("%,d", district.sampled()));
    }

    private String phase(Moment moment) {
        return moment.perSecond() > capacity ? "rush hour" : "calm";
    }

    private String colour(Moment moment) {
        return moment.perSecond() > capacity ? YELLOW : GREEN;
    }

    private String style(String code, String text) {
        return coloured ? "\033[" + code + "m" + text + "\033[0m" : text;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... parts) {
        return String.format(Locale.ROOT, pattern, parts);
    }
}
