package io.geosieve.operator.spatial;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.geo.Layer;
import io.geosieve.geo.Proximity;
import io.geosieve.geo.RegionIndex;
import io.geosieve.model.Feature;
import io.geosieve.operator.join.JoinSide;
import io.geosieve.plan.Join;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The right input of a spatial join: its index, and the columns that the plan reads. Immutable. */
public final class Regions implements JoinSide {
    private final RegionIndex index;
    private final List<Feature> features;
    private final int[] regionOfFeature;
    private final @Nullable Proximity proximity;
    private final List<Expr.Input> columns;
    private final RowBatch rows;

    private Regions(
            Layer layer,
            String version,
            Join.Spatial match,
            int[] regionOfFeature,
            List<Expr.Input> columns,
            RowBatch rows) {
        this.regionOfFeature = regionOfFeature;
        this.columns = columns;
        this.rows = rows;
        index = Indexes.of(layer, version, match.oneRegion());
        features = match.metres() > 0 ? layer.features() : List.of();
        proximity = match.metres() > 0 ? Proximity.of(features) : null;
    }

    /**
     * Of a stored layer. Features of one region that differ in a property that is read are kept apart, so that a point gets
     * the value of the feature that it is in.
     */
    public static Regions of(Layer layer, String version, Join.Spatial match, List<Expr.Input> wanted, ZoneId zone) {
        List<Expr.Input> columns = wanted.stream()
                .filter(column -> column.source() != Source.REGION)
                .toList();
        List<Expr.Input> properties = columns.stream()
                .filter(column -> column.source() == Source.PROPERTY)
                .toList();
        Map<List<@Nullable Object>, Integer> numbers = new HashMap<>();
        List<List<Feature>> regions = new ArrayList<>();
        List<Feature> parts = new ArrayList<>();
        int[] regionOfFeature = new int[layer.features().size()];
        for (Feature feature : layer.features()) {
            List<@Nullable Object> key = new ArrayList<>(LayerColumns.properties(feature, properties));
            key.add(feature.regionId());
            int number = numbers.computeIfAbsent(key, known -> numbers.size());
            if (number == regions.size()) {
                regions.add(new ArrayList<>(1));
            }
            regions.get(number).add(feature);
            regionOfFeature[parts.size()] = number;
            parts.add(
                    properties.isEmpty()
                            ? feature
                            : new Feature(
                                    Integer.toString(number), feature.wkb(), "{}", feature.floor(), feature.ceiling()));
        }
        return new Regions(
                new Layer(parts, layer.cover()),
                version,
                match,
                regionOfFeature,
                columns,
                LayerColumns.of(regions, columns, zone));
    }

    /** Of any rows with a shape. Those whose shape is NULL come last, where the index does not reach. */
    public static Regions of(RowBatch rows, Join.Spatial match, List<Expr.Input> columns, ZoneId zone) {
        Series shapes = Evaluator.of(
                        requireNonNull(match.shape()), input -> count -> rows.columns()[columns.indexOf(input)], zone)
                .evaluate(rows.size());
        int[] order = IntStream.concat(
                        IntStream.range(0, rows.size()).filter(row -> !shapes.isNull(row)),
                        IntStream.range(0, rows.size()).filter(shapes::isNull))
                .toArray();
        List<Feature> features = new ArrayList<>();
        for (int i = 0; i < order.length && !shapes.isNull(order[i]); i++) {
            features.add(new Feature(
                    Integer.toString(i),
                    shapes.geometry(order[i]).wkb(),
                    "{}",
                    Double.NEGATIVE_INFINITY,
                    Double.POSITIVE_INFINITY));
        }
        RowBatch.Builder ordered = new RowBatch.Builder(columns.size());
        ordered.add(rows.columns(), order, 0, order.length);
        return new Regions(
                Layer.of(features),
                "",
                match,
                IntStream.range(0, features.size()).toArray(),
                columns,
                ordered.take());
    }

    public RegionIndex index() {
        return index;
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public Series column(Expr.Input column) {
        return rows.columns()[columns.indexOf(column)];
    }

    /** Tells of the wanted regions with a border within so many metres, at this altitude. */
    void near(double lon, double lat, double altitude, double metres, IntPredicate wanted, IntConsumer found) {
        requireNonNull(proximity)
                .near(
                        lon,
                        lat,
                        metres,
                        feature -> wanted.test(regionOfFeature[feature])
                                && !(altitude < features.get(feature).floor()
                                        || altitude >= features.get(feature).ceiling()),
                        feature -> found.accept(regionOfFeature[feature]));
    }
}
