package io.geosieve.connection;

import io.geosieve.model.Reply.Failure.Kind;
import io.geosieve.model.Spelled;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns an application's values into the cells of {@link RowCodec}. */
final class Cells {
    private Cells() {}

    /** Takes null, text, numbers, booleans, UUIDs, enums, and times that name an instant. */
    static @Nullable Object of(@Nullable Object value) {
        if (value == null
                || value instanceof Double
                || value instanceof Long
                || value instanceof Boolean
                || value instanceof Spelled
                || value instanceof OffsetDateTime) {
            return value;
        } else if (value instanceof CharSequence || value instanceof Character || value instanceof UUID) {
            return value.toString();
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        } else if (value instanceof BigInteger whole) {
            return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : whole.toString();
        } else if (value instanceof Float single) {
            return Double.valueOf(single.toString()); // 0.1f stays 0.1
        } else if (value instanceof Number number) {
            return number.doubleValue();
        } else if (value instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        } else if (value instanceof ZonedDateTime time) {
            return time.toOffsetDateTime();
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        throw new RequestException(
                Kind.USAGE,
                "a " + value.getClass().getName()
                        + " cannot be sent. Use text, a number, a boolean, an Instant, an OffsetDateTime or a ZonedDateTime");
    }
}
