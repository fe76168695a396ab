package io.geosieve.format.regions;

import com.fasterxml.jackson.core.JsonParser;
import io.geosieve.error.UsageException;
import io.geosieve.format.write.SafeText;
import io.geosieve.geo.FeatureProperties;
import io.geosieve.geometry.Geometries;
import io.geosieve.model.Feature;
import io.geosieve.model.GeometryValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;

/** Makes the features of a layer from the values of a statement, by the rules that hold for a file. For one thread. */
public final class FeatureBuilder {
    /** The column that holds a feature's shape, unless a property has this name. */
    public static final String SHAPE = "geometry";

    /** The column that holds a region's id where no property does. */
    public static final String OWN_ID = "id";

    private final RegionOptions options;
    private final Levels levels;
    private final List<String> properties;
    private final @Nullable String idProperty;
    private final Set<String> ids = new HashSet<>();
    private int count;

    /** For a layer that has these properties and features. */
    public FeatureBuilder(RegionOptions options, List<String> properties, List<Feature> features) {
        this.options = options;
        this.levels = new Levels(options.levelScale());
        this.properties = properties;
        this.count = features.size();
        features.forEach(feature -> ids.add(feature.regionId()));
        idProperty = (options.id() == null ? RegionIds.USUAL_PROPERTIES : List.of(options.id()))
                .stream()
                        .flatMap(wanted -> properties.stream()
                                .filter(property -> property.strip().equalsIgnoreCase(wanted)))
                        .filter(property -> features.isEmpty()
                                || features.stream()
                                        .anyMatch(feature -> attributes(feature).get(property) != null))
                        .findFirst()
                        .orElse(null);
    }

    /** The property that names the regions, if one does. */
    public Optional<String> idProperty() {
        return Optional.ofNullable(idProperty);
    }

    /** A new feature, or the old one with these values changed. All else stays exactly as it was stored. */
    public Feature build(@Nullable Feature old, Map<String, @Nullable Object> values) {
        Attributes attributes = old == null ? new Attributes() : attributes(old);
        Attributes others = new Attributes();
        values.forEach((name, value) -> {
            if (properties.contains(name)) {
                put(attributes, name, value);
            } else if (name.equals(OWN_ID)) {
                put(others, name, value);
            }
        });
        String idColumn = Objects.requireNonNullElse(idProperty, OWN_ID);
        String id = old != null && !values.containsKey(idColumn)
                ? old.regionId()
                : (properties.contains(idColumn) ? attributes : others).get(idColumn);
        if (id == null && idProperty != null) {
            throw new UsageException(
                    "the column " + idProperty + " names the regions, so each row needs a value in it");
        }
        id = id == null ? RegionIds.byPosition(++count, ids) : id;
        ids.add(id);
        try {
            double floor = levels.floor(Levels.of(attributes, options.floor()));
            double ceiling = levels.ceiling(Levels.of(attributes, options.ceiling()));
            if (floor >= ceiling) {
                throw new BadRegions("its floor is not below its ceiling");
            }
            byte[] wkb = old != null && (!values.containsKey(SHAPE) || properties.contains(SHAPE))
                    ? old.wkb()
                    : wkb(values.get(SHAPE));
            return new Feature(id, wkb, attributes.toJson(), floor, ceiling);
        } catch (BadRegions e) {
            throw new UsageException(SafeText.forTerminal("region " + BadRegions.quote(id) + ": " + e.getMessage()));
        }
    }

    private byte[] wkb(@Nullable Object shape) {
        List<Geometry> parts =
                shape instanceof GeometryValue value ? Geometries.parts(Geometries.jts(value)) : List.of();
        if (parts.isEmpty()) {
            throw new BadRegions("it has no geometry");
        }
        if (!options.pointsAndLines() && !parts.stream().allMatch(Polygon.class::isInstance)) {
            throw new BadRegions(
                    "its geometry has points or lines. Make polygons of them with ST_Buffer, or create the layer with the option points_and_lines");
        }
        Geometry geometry = Geometries.FACTORY.buildGeometry(parts);
        TopologyValidationError fault = new IsValidOp(geometry).getValidationError();
        if (fault != null) {
            throw new BadRegions(
                    "its geometry is not valid: " + fault.getMessage().toLowerCase(Locale.ROOT) + " at "
                            + GeometryValue.point(fault.getCoordinate().x, fault.getCoordinate().y));
        }
        return new WKBWriter().write(geometry);
    }

    private static void put(Attributes attributes, String name, @Nullable Object value) {
        attributes.names().removeIf(other -> other.equalsIgnoreCase(name) && !other.equals(name));
        if (value == null) {
            attributes.putMissing(name);
        } else if (value instanceof Number) {
            attributes.putNumber(name, value.toString());
        } else if (value instanceof Boolean) {
            attributes.putJson(name, value.toString());
        } else {
            attributes.putText(
                    name,
                    value instanceof OffsetDateTime time
                            ? DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time)
                            : value.toString());
        }
    }

    private static Attributes attributes(Feature feature) {
        Attributes attributes = new Attributes();
        try (JsonParser json = FeatureProperties.open(feature)) {
            attributes.read(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return attributes;
    }
}
