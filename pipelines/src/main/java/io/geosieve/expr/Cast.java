package io.geosieve.expr;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.format.points.field.FieldDecoder;
import io.geosieve.geometry.Geometries;
import io.geosieve.model.IntervalText;
import io.geosieve.model.Spelled;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Changes a value's type by way of its text, as if a file held it. A condition is the number 1 or 0. What is no value of the new type becomes NULL. */
final class Cast implements Kernel.OfValue {
    private final ValueType type;
    private final ZoneId zone;
    private final FieldDecoder decoder;

    Cast(ValueType type, ZoneId zone) {
        this.type = type;
        this.zone = zone;
        this.decoder =
                new FieldDecoder(FieldDecoder.Style.plain(type.isReadable() ? type : ValueType.TEXT, zone), false);
    }

    @Override
    public void apply(Series in, Series out, int row) {
        if (type == (in.isText(row) ? ValueType.TEXT : ValueType.ANY)) {
            out.copy(row, in, row);
            return;
        }
        if (type == ValueType.INTEGER ? in.isInteger(row) : type == ValueType.NUMBER && in.isNumber(row)) {
            out.copyValue(row, in, row);
            return;
        }
        Object cell = in.get(row, zone);
        Object value = cell instanceof Spelled spelled && type != ValueType.TEXT ? spelled.value() : cell;
        if (value instanceof Boolean truth && type.isNumeric()) {
            out.setInteger(row, truth ? 1 : 0);
        } else if (type == ValueType.INTERVAL) {
            Intervals.parse(text(value), out, row);
        } else if (type == ValueType.GEOMETRY) {
            out.set(row, Geometries.ofWkt(text(value)));
        } else {
            decoder.decode(text(value), out, row);
        }
    }

    private static String text(@Nullable Object value) {
        if (value instanceof Double number) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        if (value instanceof Duration interval) {
            return IntervalText.of(interval);
        }
        return value instanceof OffsetDateTime time
                ? DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time)
                : String.valueOf(value);
    }
}
