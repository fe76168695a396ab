package io.geosieve.track;

import io.geosieve.data.Series;
import io.geosieve.model.Spelled;
import io.geosieve.state.Packer;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The other columns of a fix, as bytes: they are carried for every fix, and read for few. */
final class ExtraColumns {
    private static final byte NULL = 0;
    private static final byte INTEGER = 1;
    private static final byte REAL = 2;
    private static final byte TEXT = 3;
    private static final byte TIME = 4;
    private static final byte FALSE = 5;
    private static final byte TRUE = 6;

    /** These two stand before a value, with what {@link Spelled} adds to it. */
    private static final byte SPELLING = 7;

    private static final byte QUOTED = 8;

    /** Stands first if the entity's id is a string that looks like a number. */
    private static final byte QUOTED_ENTITY = 9;

    private ExtraColumns() {}

    static void begin(Series entities, int row, Packer out) {
        if (entities.isQuoted(row) && !entities.isText(row)) {
            out.putByte(QUOTED_ENTITY);
        }
    }

    static boolean hasQuotedEntity(byte[] others) {
        return others.length > 0 && others[0] == QUOTED_ENTITY;
    }

    static void write(Series column, int row, Packer out) {
        if (column.isQuoted(row) && !column.isText(row)) {
            out.putByte(QUOTED);
        }
        if (column.hasSpelling(row)) {
            out.putByte(SPELLING).putText(column.text(row));
        }
        if (column.isInteger(row)) {
            out.putByte(INTEGER).putVarying(column.integer(row));
        } else if (column.isNumber(row)) {
            out.putByte(REAL).putDouble(column.number(row));
        } else if (column.isText(row)) {
            out.putByte(TEXT).putText(column.text(row));
        } else if (column.isNull(row)) {
            out.putByte(NULL);
        } else if (column.isBoolean(row)) {
            out.putByte(column.isTrue(row) ? TRUE : FALSE);
        } else {
            out.putByte(TIME).putVarying(column.integer(row));
        }
    }

    static void read(byte[] others, ZoneId zone, List<@Nullable Object> cells) {
        for (ByteBuffer in = ByteBuffer.wrap(others).position(hasQuotedEntity(others) ? 1 : 0); in.hasRemaining(); ) {
            byte kind = in.get();
            boolean quoted = kind == QUOTED;
            kind = quoted ? in.get() : kind;
            String spelling = kind == SPELLING ? Packer.text(in) : null;
            kind = spelling == null ? kind : in.get();
            Object value = switch (kind) {
                case INTEGER -> Long.valueOf(Packer.varying(in));
                case REAL -> Double.valueOf(in.getDouble());
                case TEXT -> Packer.text(in);
                case TIME -> OffsetDateTime.ofInstant(Instant.ofEpochMilli(Packer.varying(in)), zone);
                case FALSE, TRUE -> Boolean.valueOf(kind == TRUE);
                default -> null;
            };
            cells.add(value == null ? null : Spelled.of(value, spelling, quoted));
        }
    }
}
