package io.geosieve.demo;

import io.geosieve.data.Column;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One district in one window of the demo's query: a row of it, by name. A margin is NaN where there is no interval. */
public record District(
        String name, double count, double countMargin, double speed, double speedMargin, long sampled, boolean exact) {
    public static District of(List<Column> columns, List<@Nullable Object> row) {
        List<String> names = columns.stream().map(Column::name).toList();
        ToDoubleFunction<String> number =
                name -> row.get(names.indexOf(name)) instanceof Number value ? value.doubleValue() : Double.NaN;
        ToDoubleFunction<String> margin =
                name -> (number.applyAsDouble(name + "_high") - number.applyAsDouble(name + "_low")) / 2;
        return new District(
                String.valueOf(row.get(names.indexOf("region"))),
                number.applyAsDouble("count"),
                margin.applyAsDouble("count"),
                number.applyAsDouble("avg"),
                margin.applyAsDouble("avg"),
                (long) number.applyAsDouble("sampled"),
                String.valueOf(row.get(names.indexOf("note"))).startsWith("exact"));
    }
}
