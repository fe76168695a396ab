package io.geosieve.format.points;

import io.geosieve.format.points.field.DayOrder;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.points.row.RecordLayout;
import io.geosieve.format.points.row.RepeatedHour;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An input whose format and columns are known. How its times are read may still depend on the run's other inputs.
 *
 * @param crs the coordinate system that the input names
 */
record Detected(
        Origin origin,
        Conventions conventions,
        @Nullable String crs,
        Consumer<String> warnings,
        Function<RecordLayout, PointFile> file) {

    /** The files of one run, each read in the light of all. */
    static List<PointFile> settle(List<Detected> inputs) {
        Set<DayOrder> orders = orders(inputs);
        RepeatedHourScan scan = new RepeatedHourScan(inputs);
        List<PointFile> files = new ArrayList<>();
        for (Detected input : inputs) {
            boolean matters = input.conventions.options().timeUse().needsInstant();
            files.add(input.settle(orders, matters ? scan.evidence(files.size()) : RepeatedHour.Evidence.NONE));
        }
        return files;
    }

    PointFile settle(Set<DayOrder> orders, RepeatedHour.Evidence evidence) {
        return file.apply(conventions.layout(crs, orders, evidence, false, warnings));
    }

    /** The orders of day and month that any of the inputs proves. */
    static Set<DayOrder> orders(List<Detected> inputs) {
        Set<DayOrder> orders = EnumSet.noneOf(DayOrder.class);
        for (Detected input : inputs) {
            orders.addAll(input.conventions.orders());
        }
        return orders;
    }

    Columns columns() {
        return conventions.columns();
    }
}
