package io.geosieve.track;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.format.points.field.FieldDecoder;
import io.geosieve.format.write.CellText;
import java.time.ZoneId;
import java.util.Objects;

/** Tracks know an entity by the text that SELECT prints for its column. This turns values into such ids, and back. For one thread. */
public final class EntityIds {
    private static final int CACHED = 1 << 15;

    private final ZoneId zone;
    private final FieldDecoder decoder;
    private final Series value = new Series().reserve(1);

    /** Whole numbers are the usual ids, and one that is found here costs no object. */
    private final long[] cachedNumbers = new long[CACHED];

    private final String[] cachedIds = new String[CACHED];

    public EntityIds(TrackPlan plan) {
        zone = plan.zone();
        decoder = new FieldDecoder(FieldDecoder.Style.plain(plan.entity().type(), zone), false);
    }

    /** The id of a track that was saved under the text of its field, such as 17.0 in a column of numbers. */
    public String ofSaved(String id) {
        return CellText.of(cell(id, false));
    }

    /** Of a row that is not NULL. */
    String of(Series values, int row) {
        if (values.isText(row) || values.hasSpelling(row)) {
            return values.text(row);
        }
        if (!values.isInteger(row)) {
            return CellText.of(values.get(row, zone));
        }
        long number = values.integer(row);
        int slot = Long.hashCode(number) & (CACHED - 1);
        if (cachedIds[slot] == null || cachedNumbers[slot] != number) {
            cachedNumbers[slot] = number;
            cachedIds[slot] = Long.toString(number);
        }
        return cachedIds[slot];
    }

    /** {@code quoted} is whether the source has the id as a string. */
    Object cell(String id, boolean quoted) {
        if (quoted) {
            decoder.decodeString(id, value, 0);
        } else {
            decoder.decode(id, value, 0);
        }
        return Objects.requireNonNullElse(value.get(0, zone), id);
    }

    /** The ids of a column. An untyped word for no value, such as NA, is no id. */
    public Series of(Series values, int rows, Series out) {
        boolean untyped = decoder.style().type() == ValueType.ANY;
        out.reserve(rows);
        for (int row = 0; row < rows; row++) {
            if (values.isNull(row) || (untyped && values.isText(row) && FieldDecoder.meansNull(values.text(row)))) {
                out.setNull(row);
            } else {
                out.setText(row, of(values, row));
            }
        }
        return out;
    }
}
