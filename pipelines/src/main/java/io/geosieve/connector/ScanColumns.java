package io.geosieve.connector;

import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.format.points.ReadOptions;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells a reader what a scan needs. */
final class ScanColumns {
    private ScanColumns() {}

    /** A batch then has the fields, and the values, in the order of the columns. */
    static ReadOptions reading(ReadOptions options, List<Expr.Input> columns) {
        Set<Source> kinds = columns.stream().map(Expr.Input::source).collect(Collectors.toSet());
        return options.toBuilder()
                .fields(columns.stream()
                        .filter(column -> column.source() == Source.FIELD)
                        .map(Expr.Input::field)
                        .toList())
                .values(columns.stream()
                        .filter(column -> column.source() == Source.VALUE)
                        .map(Expr.Input::name)
                        .toList())
                .needsTime(kinds.contains(Source.TIME))
                .needsPosition(kinds.contains(Source.LON) || kinds.contains(Source.LAT))
                .needsAltitude(kinds.contains(Source.ALTITUDE))
                .build();
    }
}
