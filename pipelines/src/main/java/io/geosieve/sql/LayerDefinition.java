package io.geosieve.sql;

import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.regions.LongEdges;
import io.geosieve.format.regions.RegionFiles;
import io.geosieve.format.regions.RegionOptions;
import io.geosieve.geo.FeatureProperties;
import io.geosieve.geo.Layer;
import io.geosieve.model.Feature;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A layer, without its polygons.
 *
 * @param idProperty the property whose text is the region's id in every feature, if there is one
 * @param hasLevels whether its regions have floors or ceilings, so that points need an altitude
 */
public record LayerDefinition(
        String name, List<Field> fields, @Nullable String idProperty, boolean oneRegion, boolean hasLevels)
        implements Definition {
    private static final List<String> OPTIONS = List.of(
            "id",
            "floor",
            "ceiling",
            "level_scale",
            "one_region",
            "cross_antimeridian",
            "straight_edges",
            "regions_crs",
            "points_and_lines");

    public record Read(LayerDefinition definition, Layer layer) {}

    /** The regions of a command, which plans its query before it has read them. */
    public static LayerDefinition ofCommand(boolean oneRegion, boolean hasLevels) {
        return new LayerDefinition(CommandQuery.LAYER, List.of(), null, oneRegion, hasLevels);
    }

    /** The file holds what the statement names. */
    public static Read read(Statement.CreateLayer statement, Path file, Consumer<String> warnings) {
        return read(statement, file, LongEdges.UNSTATED, warnings);
    }

    /** The same, where long edges go the {@code usual} way unless the statement names one. */
    public static Read read(Statement.CreateLayer statement, Path file, LongEdges usual, Consumer<String> warnings) {
        Options with = statement.options();
        with.allowOnly("layer", OPTIONS);
        RegionOptions options = regionOptions(with, usual);
        boolean oneRegion = with.flag("one_region");
        Layer layer = Layer.of(with.place().check(() -> RegionFiles.read(file, options, warnings)));
        return new Read(of(statement.name(), layer.features(), options, oneRegion), layer);
    }

    static RegionOptions regionOptions(Options with, LongEdges usual) {
        double scale = with.read("level_scale", "1", Numbers.PLAIN::parse);
        if (!Double.isFinite(scale)) {
            throw with.place("level_scale").error("the option level_scale must be a number");
        }
        boolean crossing = with.flag("cross_antimeridian");
        boolean straight = with.flag("straight_edges");
        return new RegionOptions(
                with.text("id"),
                with.text("floor"),
                with.text("ceiling"),
                scale,
                with.place("straight_edges")
                        .check(() -> LongEdges.of(crossing, straight))
                        .orElse(usual),
                with.text("regions_crs"),
                with.flag("points_and_lines"));
    }

    private static LayerDefinition of(String name, List<Feature> features, RegionOptions options, boolean oneRegion) {
        Map<String, String> spellings = new LinkedHashMap<>();
        Map<String, ValueType> types = new HashMap<>();
        Map<String, Integer> likeId = new HashMap<>();
        for (Feature feature : features) {
            FeatureProperties.of(feature).forEach((property, value) -> {
                String known = spellings.computeIfAbsent(property.toLowerCase(Locale.ROOT), folded -> property);
                if (value != null) {
                    ValueType type = value instanceof Number
                            ? ValueType.NUMBER
                            : value instanceof Boolean ? ValueType.BOOLEAN : ValueType.TEXT;
                    types.merge(known, type, (a, b) -> a == b ? a : ValueType.ANY);
                }
                likeId.merge(known, feature.regionId().equals(value) ? 1 : 0, Integer::sum);
            });
        }
        String id = Stream.of(options.id(), "name", "id")
                .filter(Objects::nonNull)
                .map(property -> spellings.get(property.toLowerCase(Locale.ROOT)))
                .filter(property -> property != null && likeId.getOrDefault(property, 0) == features.size())
                .findFirst()
                .orElse(null);
        List<Field> fields = spellings.values().stream()
                .map(property -> new Field(property, types.getOrDefault(property, ValueType.ANY)))
                .toList();
        return new LayerDefinition(name, fields, id, oneRegion, options.floor() != null || options.ceiling() != null);
    }
}
