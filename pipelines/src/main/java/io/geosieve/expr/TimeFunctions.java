package io.geosieve.expr;

import static io.geosieve.data.ValueType.INTEGER;
import static io.geosieve.data.ValueType.INTERVAL;
import static io.geosieve.data.ValueType.NUMBER;
import static io.geosieve.data.ValueType.TEXT;
import static io.geosieve.data.ValueType.TIME;
import static io.geosieve.expr.ScalarFunction.ofRow;
import static io.geosieve.expr.ScalarFunction.perCall;

import io.geosieve.data.Series;
import java.time.Duration;
import java.util.List;

/** The functions of times and intervals. EXTRACT and DATE_TRUNC take the constant name of a {@link TimePart} last. */
final class TimeFunctions {
    static final List<ScalarFunction> ALL = List.of(
            perCall(
                    "EXTRACT,DATE_PART",
                    List.of(TIME, TEXT),
                    INTEGER,
                    (call, zone) -> Kernel.unary(new Calendar(part(call), false, zone))),
            perCall("EXTRACT,DATE_PART", List.of(INTERVAL, TEXT), NUMBER, (call, zone) -> ofInterval(part(call))),
            perCall(
                    "DATE_TRUNC",
                    List.of(TIME, TEXT),
                    TIME,
                    (call, zone) -> Kernel.unary(new Calendar(part(call), true, zone))),
            ofRow("DATE_BIN", List.of(INTERVAL, TIME, TIME), TIME, TimeFunctions::bin),
            ofRow(
                    "TO_TIMESTAMP",
                    List.of(NUMBER),
                    TIME,
                    (in, out, row) -> Calendar.setTime(Math.round(in[0].number(row) * 1000), out, row)),
            perCall("TO_CHAR", List.of(TIME, TEXT), TEXT, (call, zone) -> Kernel.strict(new TimeTemplate(zone))));

    private TimeFunctions() {}

    private static TimePart part(Expr.Call call) {
        return TimePart.valueOf(Kernel.text(call, 1));
    }

    private static Kernel ofInterval(TimePart part) {
        return Kernel.unary((in, out, row) -> {
            long millis = in.integer(row);
            switch (part) {
                case DAY -> out.setInteger(row, millis / Duration.ofDays(1).toMillis());
                case HOUR -> out.setInteger(row, millis / Duration.ofHours(1).toMillis() % 24);
                case MINUTE -> out.setInteger(row, millis / 60_000 % 60);
                case SECOND -> out.setNumber(row, millis % 60_000 / 1000.0);
                default -> out.setNumber(row, millis / 1000.0);
            }
        });
    }

    private static void bin(Series[] in, Series out, int row) {
        long stride = in[0].integer(row);
        long time = in[1].integer(row);
        if (stride > 0) {
            Calendar.setTime(time - Math.floorMod(time - in[2].integer(row), stride), out, row);
        } else {
            out.setNull(row);
        }
    }
}
