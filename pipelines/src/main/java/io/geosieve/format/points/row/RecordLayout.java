package io.geosieve.format.points.row;

import io.geosieve.format.crs.CrsProjection;
import io.geosieve.format.points.field.FieldDecoder;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.points.field.TimeStyle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is known about the fields of an input, whatever its format.
 *
 * @param numbers how each column writes numbers
 * @param projection the coordinate system, unless it is WGS 84
 * @param degreeScale what coordinates that are too large for degrees are divided by
 * @param wraps whether a longitude over 180 is on a scale of 0 to 360
 * @param low the least valid value
 * @param high the greatest valid value
 * @param fields how each of the columns' fields is written
 */
public record RecordLayout(
        Columns columns,
        List<Numbers> numbers,
        TimeStyle times,
        RepeatedHour repeatedHour,
        @Nullable CrsProjection projection,
        double degreeScale,
        boolean wraps,
        double low,
        double high,
        List<FieldDecoder.Style> fields,
        NotAvailable notAvailable) {

    /** The value if it is a number in the valid range, else NaN. */
    public double valid(double value) {
        return value >= low && value <= high ? value : Double.NaN;
    }
}
