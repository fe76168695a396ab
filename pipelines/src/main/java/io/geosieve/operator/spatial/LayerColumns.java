package io.geosieve.operator.spatial;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.geo.FeatureProperties;
import io.geosieve.geometry.Geometries;
import io.geosieve.model.Feature;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of a stored layer: the region's id, its properties and its shape. */
public final class LayerColumns {
    private LayerColumns() {}

    /** A row for each list of features, which agree in their id and in the properties among the columns. */
    public static RowBatch of(List<List<Feature>> regions, List<Expr.Input> columns, ZoneId zone) {
        RowBatch.Builder rows = new RowBatch.Builder(columns.size());
        for (List<Feature> parts : regions) {
            List<@Nullable Object> cells = properties(parts.get(0), columns);
            for (int i = 0; i < cells.size(); i++) {
                if (columns.get(i).source() == Source.REGION_ID) {
                    cells.set(i, parts.get(0).regionId());
                } else if (columns.get(i).source() == Source.GEOMETRY) {
                    cells.set(i, Geometries.of(parts));
                } else if (columns.get(i).source() == Source.ROW_NUMBER) {
                    cells.set(i, (long) rows.size());
                }
            }
            rows.add(cells);
        }
        Series[] values = rows.take().columns();
        for (int i = 0; i < values.length; i++) {
            Expr.Input column = columns.get(i);
            Series stored = values[i];
            if (column.source() == Source.PROPERTY && column.type() != ValueType.ANY) {
                values[i] = Evaluator.of(
                                Expr.Call.of(Operation.CAST, column.type(), column), input -> count -> stored, zone)
                        .evaluate(regions.size());
            }
        }
        return new RowBatch(regions.size(), values);
    }

    /** A cell for each column, which is null unless that is a property. */
    static List<@Nullable Object> properties(Feature feature, List<Expr.Input> columns) {
        boolean any = columns.stream().anyMatch(column -> column.source() == Source.PROPERTY);
        Map<String, @Nullable Object> all = any ? FeatureProperties.of(feature) : Map.of();
        List<@Nullable Object> cells = new ArrayList<>(columns.size());
        columns.forEach(column ->
                cells.add(column.source() == Source.PROPERTY ? FeatureProperties.get(all, column.name()) : null));
        return cells;
    }
}
