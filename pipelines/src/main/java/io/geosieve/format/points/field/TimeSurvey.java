package io.geosieve.format.points.field;

import io.geosieve.error.UsageException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out the style of a column of times from some of its texts, or says which flag must settle it. */
public final class TimeSurvey {
    private static final Pattern COUNT = Pattern.compile("(-?\\d{1,18}|1\\d{18})([.,]\\d*([eE]\\+?\\d{1,2})?)?");

    private final String where;
    private final TimeStyle given;
    private final DateText dates = new DateText(DayOrder.UNKNOWN, new WallClock(ZoneOffset.UTC), false);
    private final Set<DayOrder> orders = EnumSet.noneOf(DayOrder.class);
    private final List<String> sample;

    /** The style, but for the order of day and month. */
    private final TimeStyle form;

    private final ClockSurvey clocks;
    private @Nullable String doubtful;
    private boolean yearLast;

    /** {@code where} names the file and the column, for messages. The given order counts if the column proves none. */
    public TimeSurvey(String where, TimeStyle given, List<String> texts) {
        this(where, given, texts, false);
    }

    /** In a column that is {@code namedDate}, the midnights of several days are no times of day. */
    public TimeSurvey(String where, TimeStyle given, List<String> texts, boolean namedDate) {
        this.where = where;
        this.given = given;
        sample = texts.stream()
                .map(Numbers::normal)
                .filter(text -> !Numbers.isMissing(text))
                .toList();
        form = given.format() == null ? counted() : given;
        clocks = new ClockSurvey(form, namedDate);
        sample.forEach(this::see);
    }

    /**
     * Whether dates from further on are needed: to tell day from month, also after 01/01, since 01/02 follows; or to find a
     * time of day, since some tools leave out that of midnight.
     */
    public boolean wantsMore() {
        return ((doubtful != null || yearLast) && orders.isEmpty()) || (given.needsClock() && clocks.isOnlyMidnights());
    }

    public void see(String text) {
        clocks.see(text);
        if (given.format() != null) {
            return;
        }
        byte[] bytes = text.strip().getBytes(StandardCharsets.UTF_8);
        long time = dates.parse(bytes, 0, bytes.length);
        yearLast |= Times.isTime(time) && dates.wasYearLast();
        if (time == Times.AMBIGUOUS && doubtful == null) {
            doubtful = text;
        } else if (Times.isTime(time) && dates.shown() != DayOrder.UNKNOWN) {
            orders.add(dates.shown());
        }
    }

    /** The orders of day and month that the column's dates prove. */
    public Set<DayOrder> orders() {
        return orders;
    }

    /** Whether the column has shown dates, and none with a time of day. */
    public boolean isOnlyDates() {
        return clocks.isOnlyDates();
    }

    public TimeStyle style(Consumer<String> warnings) {
        return style(given.order() == DayOrder.UNKNOWN ? Set.of() : Set.of(given.order()), warnings);
    }

    /** {@code elsewhere} are the orders that the run's other columns and files prove. */
    public TimeStyle style(Set<DayOrder> elsewhere, Consumer<String> warnings) {
        if (given.needsClock() && clocks.isOnlyDates()) {
            throw new UsageException(where + ": \"" + Excerpt.of(clocks.example())
                    + "\" and the others are dates without a time of day, which tracks and windows within a day need."
                    + " Name the column that has the time of day with --time.");
        }
        // Beside times of day, a bare date is a midnight. Without a sample, each record must show its own.
        TimeStyle style = form.with(order(elsewhere, warnings)).needingClock(given.needsClock() && sample.isEmpty());
        Times times = new Times(style);
        boolean unread = sample.stream().noneMatch(text -> Times.isTime(times.parse(text)));
        if (unread && !sample.isEmpty()) {
            String example = where + ": \"" + Excerpt.of(sample.get(0)) + "\" ";
            if (given.format() != null) {
                throw new UsageException(example + "does not fit --time-format \"" + given.format() + "\".");
            }
            throw new UsageException(
                    example
                            + (COUNT.matcher(sample.get(0)).matches()
                                    ? "is a number whose unit is unclear. Give --time-format epoch_s, epoch_ms, excel (days, as in a spreadsheet) or a pattern."
                                    : "is not a date in a known form. Give --time-format, such as \"M/d/yy H:mm\" or \"d.M.yy H:mm\", or another column with --time."));
        }
        return style;
    }

    private DayOrder order(Set<DayOrder> elsewhere, Consumer<String> warnings) {
        Set<DayOrder> proven = orders.isEmpty() ? elsewhere : orders;
        if (proven.size() == 1) {
            return proven.iterator().next();
        }
        if (doubtful == null) {
            return DayOrder.UNKNOWN;
        }
        if (proven.isEmpty() && doubtful.matches("\\d+\\..*")) {
            warnings.accept(where + ": dates such as \"" + Excerpt.of(doubtful)
                    + "\" are read with the day first. If the month is first, give --time-format.");
            return DayOrder.DAY_FIRST;
        }
        String clock = doubtful.contains(":") ? " HH:mm" + (doubtful.matches(".*:.*:.*") ? ":ss" : "") : "";
        String mark = doubtful.replaceFirst("(?s)^\\D*\\d+([-.]?).*", "$1");
        throw new UsageException(where + ": day and month cannot be told apart in \"" + Excerpt.of(doubtful) + "\""
                + (proven.isEmpty() ? "" : ", as the input has both orders") + ". Give --time-format "
                + ("\"dd/MM/yyyy" + clock + "\" or \"MM/dd/yyyy" + clock + "\".")
                        .replace("/", mark.isEmpty() ? "/" : mark));
    }

    private TimeStyle counted() {
        List<String> numbers =
                sample.stream().filter(text -> COUNT.matcher(text).matches()).toList();
        long[] counts = numbers.stream()
                .mapToLong(text -> (long) Double.parseDouble(text.replace(',', '.')))
                .toArray();
        int middle = counts.length / 2;
        List<String> patterns = counts.length == 0 || CompactDates.isPresentDayCount(counts[middle])
                ? List.of()
                : CompactDates.patterns(numbers);
        if (!patterns.isEmpty()) {
            String example = numbers.stream()
                    .filter(number -> CompactDates.patterns(number).containsAll(patterns))
                    .findFirst()
                    .orElse(numbers.get(middle));
            if (!CompactDates.isCertain(example, patterns)) {
                throw new UsageException(where + ": \"" + example + "\" can be read as a time in more than one way."
                        + " Give --time-format " + String.join(", ", patterns) + ", epoch_s or epoch_ms.");
            }
            return TimeStyle.of(patterns.get(0), given.zone());
        }
        int[] votes = new int[EpochUnit.values().length];
        EpochUnit unit = null;
        int most = 0;
        for (long count : counts) {
            EpochUnit own = EpochUnit.bySize(count);
            if (own != null && vote(votes, own) > most) {
                most++;
                unit = own;
            }
        }
        boolean historic = false;
        for (long count : counts) {
            historic |= unit != null && EpochUnit.bySize(count) == unit && !unit.isRecent(count);
        }
        return new TimeStyle(null, given.zone(), DayOrder.UNKNOWN, unit, historic, false);
    }

    @SuppressWarnings("EnumOrdinal")
    private static int vote(int[] votes, EpochUnit unit) {
        return ++votes[unit.ordinal()];
    }
}
