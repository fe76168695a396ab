package io.geosieve.sql;

import io.geosieve.error.UsageException;
import io.geosieve.model.GeometryValue;
import io.geosieve.options.Quantities;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes values and names as SQL. */
final class Spelling {
    private Spelling() {}

    static String literal(@Nullable Object value) {
        if (value == null || value instanceof Boolean) {
            return String.valueOf(value).toUpperCase(Locale.ROOT);
        }
        if (value instanceof String text) {
            return "'" + text.replace("'", "''") + "'";
        }
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.toString();
        }
        if (value instanceof OffsetDateTime time) {
            return "TIMESTAMP '" + DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time) + "'";
        }
        if (value instanceof Duration length) {
            return (length.isNegative() ? "-" : "") + "INTERVAL '" + Quantities.spell(length.abs()) + "'";
        }
        if (value instanceof GeometryValue) {
            return "ST_GeomFromText('" + value + "')";
        }
        if (value instanceof Instant time) {
            return literal(time.atOffset(ZoneOffset.UTC));
        }
        throw new UsageException("a parameter must be null, a text, a finite number, a boolean or a time");
    }

    static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Takes the outer quotes off a text or a quoted name. */
    static String unquoted(String token) {
        String quote = token.substring(0, 1);
        return token.substring(1, token.length() - 1).replace(quote + quote, quote);
    }
}
