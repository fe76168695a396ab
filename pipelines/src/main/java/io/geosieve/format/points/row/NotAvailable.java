package io.geosieve.format.points.row;

import io.geosieve.data.Batch;
import io.geosieve.data.Series;
import io.geosieve.format.points.field.Numbers;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * The numbers by which AIS says that a ship's speed, course or heading is not available.
 *
 * @param codes by column. They are floats, since 102.3 is another double in a file that stores floats.
 * @param always whether every record is known to be of AIS
 */
public record NotAvailable(Map<Integer, Float> codes, boolean always) {
    /** Makes them NULL among the batch's values and fields. {@code hasMmsi} tells of a row where that is not known. */
    public void clear(Columns columns, Batch batch, IntPredicate hasMmsi) {
        if (codes.isEmpty()) {
            return;
        }
        for (int value = 0; value < columns.values().size(); value++) {
            float code = codes.getOrDefault(columns.values().get(value), Float.NaN);
            double[] numbers = batch.values(value);
            for (int row = 0; !Float.isNaN(code) && row < batch.size(); row++) {
                if ((float) numbers[row] == code && (always || hasMmsi.test(row))) {
                    numbers[row] = Double.NaN;
                }
            }
        }
        for (int field = 0; field < columns.fields().size(); field++) {
            float code = codes.getOrDefault(columns.fields().get(field), Float.NaN);
            String whole = Integer.toString((int) code);
            Series series = batch.field(field);
            for (int row = 0; !Float.isNaN(code) && row < batch.size(); row++) {
                double number = series.isText(row) && series.text(row).startsWith(whole)
                        ? Numbers.PLAIN.parse(series.text(row).replace(',', '.'))
                        : series.number(row);
                if ((float) number == code && (always || hasMmsi.test(row))) {
                    series.setNull(row);
                }
            }
        }
    }
}
