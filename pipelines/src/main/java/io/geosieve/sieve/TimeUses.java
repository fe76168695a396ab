package io.geosieve.sieve;

import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.read.TimeUse;
import io.geosieve.read.ValueType;
import io.geosieve.window.Windows;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out how much of a record's time a plan's windows and expressions depend on. */
final class TimeUses {
    private static final long HOUR = 3_600_000;
    private static final long DAY = 24 * HOUR;

    /** The clock counts, but both passes through a repeated hour give the same answer. */
    private static final TimeUse CLOCK = new TimeUse(true, false);

    private TimeUses() {}

    static TimeUse of(@Nullable Windows windows) {
        if (windows == null || (windows.size() % DAY == 0 && windows.every() % DAY == 0)) {
            return TimeUse.DAY;
        }
        boolean severalHours = windows.tumbles() && windows.size() > HOUR && windows.size() % HOUR == 0;
        return severalHours ? CLOCK : TimeUse.MOMENT;
    }

    static TimeUse of(List<Expr> expressions, ZoneId zone) {
        TimeUse use = TimeUse.DAY;
        for (Expr expression : expressions) {
            use = use.and(of(expression, zone));
        }
        return use;
    }

    private static TimeUse of(Expr expression, ZoneId zone) {
        if (!(expression instanceof Expr.Call call)) {
            return isTime(expression) ? TimeUse.AS_WRITTEN : TimeUse.DAY;
        }
        List<Expr> arguments = call.arguments();
        boolean truncates = call.is("DATE_TRUNC");
        if ((truncates || call.is("EXTRACT")) && isTime(arguments.get(0))) {
            return switch (String.valueOf(((Expr.Constant) arguments.get(1)).value())) {
                case "HOUR", "MINUTE", "SECOND" -> truncates ? TimeUse.MOMENT : CLOCK;
                case "EPOCH" -> TimeUse.AS_WRITTEN;
                default -> TimeUse.DAY;
            };
        }
        boolean comparesWithLiterals = call.type() == ValueType.BOOLEAN
                && arguments.stream().allMatch(argument -> isTime(argument) || isUnrepeated(argument, zone));
        return comparesWithLiterals ? TimeUse.DAY : of(arguments, zone);
    }

    private static boolean isTime(Expr expression) {
        return expression instanceof Expr.Input input && input.source() == Source.TIME;
    }

    private static boolean isUnrepeated(Expr expression, ZoneId zone) {
        return expression instanceof Expr.Constant constant
                && constant.value() instanceof OffsetDateTime time
                && zone.getRules().getTransition(time.atZoneSameInstant(zone).toLocalDateTime()) == null;
    }
}
