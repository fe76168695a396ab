package io.geosieve.format.points.field;

import java.time.ZoneOffset;

/** Finds out whether a column of times tells the time of day. */
final class ClockSurvey {
    private final Times dayFirst;
    private final Times monthFirst;

    /** A midnight that is written out is meant, unless the column is named as a date and the user gave no format. */
    private final boolean trustsMidnights;

    private boolean hasClock;
    private boolean hasMidnight;
    private boolean hasSeveralMidnights;
    private long midnight;
    private String example = "";

    ClockSurvey(TimeStyle style, boolean namedDate) {
        TimeStyle strict = style.in(ZoneOffset.UTC).needingClock(true);
        dayFirst = new Times(strict.with(DayOrder.DAY_FIRST));
        monthFirst = new Times(strict.with(DayOrder.MONTH_FIRST));
        trustsMidnights = style.format() == null ? !namedDate : !style.format().equals("excel");
    }

    void see(String text) {
        if (hasClock) {
            return;
        }
        long time = dayFirst.parse(text);
        time = time == Times.BAD ? monthFirst.parse(text) : time;
        if (Times.isTime(time)) {
            hasClock = trustsMidnights || time % DateText.DAY != 0;
            hasSeveralMidnights |= hasMidnight && time != midnight;
            hasMidnight = true;
            midnight = time;
        }
        if (example.isEmpty() && (Times.isTime(time) || time == Times.DATE_ONLY)) {
            example = text;
        }
    }

    boolean isOnlyMidnights() {
        return !hasClock && !example.isEmpty();
    }

    /** Tools that have no type for a date write its midnight. One midnight alone may be a real moment. */
    boolean isOnlyDates() {
        return isOnlyMidnights() && (!hasMidnight || hasSeveralMidnights);
    }

    String example() {
        return example;
    }
}
