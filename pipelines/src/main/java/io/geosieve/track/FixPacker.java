package io.geosieve.track;

import io.geosieve.data.Series;
import io.geosieve.state.Packer;
import org.jspecify.annotations.Nullable;

/** Makes fixes of columns. For one thread. */
public final class FixPacker {
    private final Packer packer = new Packer();
    private int[] whole = new int[0];

    /** Rows without an id, a time or a position on the globe are left out. {@code entities} has what the ids were made of. */
    public Fixes pack(
            int rows,
            Series ids,
            Series entities,
            long[] time,
            double[] lon,
            double[] lat,
            double @Nullable [] altitude,
            Series[] others) {
        whole = whole.length < rows ? new int[2 * rows] : whole;
        int size = 0;
        for (int row = 0; row < rows; row++) {
            if (!ids.isNull(row)
                    && time[row] != Long.MIN_VALUE
                    && Math.abs(lon[row]) <= 180
                    && Math.abs(lat[row]) <= 90) {
                whole[size++] = row;
            }
        }

        Fixes fixes = new Fixes(
                new String[size],
                new long[size],
                new double[size],
                new double[size],
                new double[size],
                Fix.NO_OTHERS,
                new int[size]);
        for (int i = 0; i < size; i++) {
            int row = whole[i];
            fixes.entities()[i] = ids.text(row);
            fixes.time()[i] = time[row];
            fixes.lon()[i] = lon[row];
            fixes.lat()[i] = lat[row];
            fixes.altitude()[i] = altitude == null ? Double.NaN : altitude[row];
            ExtraColumns.begin(entities, row, packer);
            for (Series other : others) {
                ExtraColumns.write(other, row, packer);
            }
            fixes.ends()[i] = packer.size();
        }
        return new Fixes(
                fixes.entities(),
                fixes.time(),
                fixes.lon(),
                fixes.lat(),
                fixes.altitude(),
                packer.take(),
                fixes.ends());
    }
}
