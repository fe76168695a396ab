package io.geosieve.expr;

import io.geosieve.data.Series;
import io.geosieve.format.points.field.FieldDecoder;
import io.geosieve.format.points.field.Times;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** EXTRACT and DATE_TRUNC. Neighbouring records mostly share their minute, so the last answer is remembered. */
final class Calendar implements Kernel.OfValue {
    private final TimePart part;
    private final boolean truncates;
    private final ZoneId zone;
    private long from;
    private long to;
    private long answer;

    Calendar(TimePart part, boolean truncates, ZoneId zone) {
        this.part = part;
        this.truncates = truncates;
        this.zone = zone;
    }

    static void shift(Series[] in, Series out, int row) {
        setTime(in[0].integer(row) + in[1].integer(row), out, row);
    }

    /** NULL outside the years that a time may have. */
    static void setTime(long millis, Series out, int row) {
        FieldDecoder.time(Times.checked(millis), out, row);
    }

    @Override
    public void apply(Series in, Series out, int row) {
        long millis = in.integer(row);
        if (millis < from || millis >= to) {
            move(millis);
        }
        if (truncates) {
            out.setTime(row, answer);
        } else {
            out.setInteger(row, answer);
        }
    }

    private void move(long millis) {
        ZonedDateTime time = Instant.ofEpochMilli(millis).atZone(zone);
        answer = truncates ? part.start(time).toInstant().toEpochMilli() : part.of(time);
        long step = part == TimePart.SECOND
                        || part == TimePart.EPOCH
                        || time.getOffset().getTotalSeconds() % 60 != 0
                ? 1000
                : 60_000;
        from = millis - Math.floorMod(millis, step);
        to = from + step;
    }
}
