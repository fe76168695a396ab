package io.geosieve.track;

import io.geosieve.geo.Borders;
import io.geosieve.geo.Layer;
import io.geosieve.geo.Proximity;
import io.geosieve.geo.RegionIndex;
import io.geosieve.model.Feature;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One version of a layer, compiled for following tracks. Threads share it, each through a {@link FixLocator}. */
public final class TrackLayer {
    /** For tracks without regions. */
    public static final TrackLayer EMPTY = new TrackLayer();

    final @Nullable RegionIndex index;
    final @Nullable Proximity proximity;
    final List<Feature> features;
    final int[] regionOfFeature;
    final double near;
    private final String version;
    private final Borders borders;

    private TrackLayer() {
        index = null;
        proximity = null;
        features = List.of();
        regionOfFeature = new int[0];
        near = 0;
        version = "";
        borders = new Borders(List.of());
    }

    /** {@code near} is in metres, or 0. The version names the layer's content. */
    public TrackLayer(Layer layer, String version, boolean oneRegion, double near) {
        this.version = version;
        this.near = near;
        borders = new Borders(layer.features());
        index = RegionIndex.compile(layer, oneRegion);
        features = near > 0 ? layer.features() : List.of();
        proximity = near > 0 ? Proximity.of(features) : null;
        Map<String, Integer> numbers = new HashMap<>();
        index.regionIds().forEach(id -> numbers.put(id, numbers.size()));
        regionOfFeature = features.stream()
                .mapToInt(feature -> Objects.requireNonNull(numbers.get(feature.regionId())))
                .toArray();
    }

    public Borders borders() {
        return borders;
    }

    public String version() {
        return version;
    }
}
