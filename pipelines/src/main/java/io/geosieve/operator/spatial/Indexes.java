package io.geosieve.operator.spatial;

import io.geosieve.geo.Layer;
import io.geosieve.geo.RegionIndex;
import io.geosieve.model.Feature;
import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The indexes that this process has compiled lately. An index deepens where points fall, so a job that restarts, or another
 * query on the same layer, is faster on the old one and needs no memory for a second. Thread-safe.
 */
final class Indexes {
    private static final int MOST = 8;

    /** The one used longest ago comes first. */
    private static final Map<Key, SoftReference<RegionIndex>> RECENT = new LinkedHashMap<>(MOST, 1, true);

    private record Key(String version, boolean oneRegion, List<String> regionOfFeature) {}

    private Indexes() {}

    /** The version names the layer's content; without one the index is not kept. */
    static synchronized RegionIndex of(Layer layer, String version, boolean oneRegion) {
        Key key = new Key(
                version,
                oneRegion,
                layer.features().stream().map(Feature::regionId).toList());
        SoftReference<RegionIndex> kept = RECENT.get(key);
        RegionIndex index = Objects.requireNonNullElseGet(
                kept == null ? null : kept.get(), () -> RegionIndex.compile(layer, oneRegion));
        if (!version.isEmpty()) {
            RECENT.put(key, new SoftReference<>(index));
        }
        if (RECENT.size() > MOST) {
            RECENT.remove(RECENT.keySet().iterator().next());
        }
        return index;
    }
}
