package io.geosieve.model;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A cell of an untyped column, with the way that its source wrote it. It sorts as its value, and is the same group or key
 * as any cell that prints alike. So 1.10 is not 1.1, while the JSON string "17" joins the 17 of a CSV file.
 *
 * @param value a Long, Double or Boolean; in a pushed record also a String that came without a type, as a field of CSV does
 * @param spelling null where the value prints as it was written
 * @param quoted whether the source has it as a string, so that it is shown as a text
 */
public record Spelled(Object value, @Nullable String spelling, boolean quoted) {
    /** The bare value where there is nothing more to say. */
    public static Object of(Object value, @Nullable String spelling, boolean quoted) {
        return spelling == null && !quoted ? value : new Spelled(value, spelling, quoted);
    }

    /** One form for the cells that are the same group or key. */
    public static Object unquoted(Object cell) {
        return cell instanceof Spelled spelled ? of(spelled.value, spelled.spelling, false) : cell;
    }

    @Override
    public String toString() {
        if (spelling != null) {
            return spelling;
        }
        return value instanceof Double number
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : value.toString();
    }
}
