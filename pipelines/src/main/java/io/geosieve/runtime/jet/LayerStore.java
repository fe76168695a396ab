package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import io.geosieve.geo.Cover;
import io.geosieve.geo.Layer;
import io.geosieve.model.CoverTile;
import io.geosieve.model.Feature;
import io.geosieve.model.FeatureChunk;
import io.geosieve.model.GridNames;
import io.geosieve.model.LayerVersion;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Layers in the grid. A version's features and geohash cover are immutable entries with backups, and every member loads
 * them all to compile its own index. The pointer to the current version is written last.
 */
public final class LayerStore {
    private static final int CHUNK_BYTES = 1 << 20;

    private final IMap<String, LayerVersion> versions;
    private final IMap<String, FeatureChunk> features;
    private final IMap<String, CoverTile> covers;

    public LayerStore(HazelcastInstance member) {
        versions = member.getMap(GridNames.LAYERS);
        features = member.getMap(GridNames.FEATURES);
        covers = member.getMap(GridNames.COVERS);
    }

    /** Replaces any layer of this name. */
    public void publish(String name, Layer layer) {
        String version = Versions.name(layer.features().stream().flatMap(LayerStore::content));
        int chunks = 0;
        int first = 0;
        long bytes = 0;
        for (int i = 0; i < layer.features().size(); i++) {
            Feature feature = layer.features().get(i);
            bytes += feature.wkb().length + feature.properties().length();
            if (bytes >= CHUNK_BYTES || i == layer.features().size() - 1) {
                features.set(
                        Versions.key(version, chunks++),
                        new FeatureChunk(layer.features().subList(first, i + 1)));
                first = i + 1;
                bytes = 0;
            }
        }
        layer.cover().tiles().forEach((prefix, tile) -> covers.set(Versions.key(version, prefix), tile));
        discard(versions.put(
                name,
                new LayerVersion(
                        version,
                        chunks,
                        layer.cover().precision(),
                        List.copyOf(layer.cover().tiles().keySet()))));
    }

    public void remove(String name) {
        discard(versions.remove(name));
    }

    public Layer load(String name) {
        return Versions.loadCurrent(versions, "layer", name, this::load);
    }

    String version(String name) {
        LayerVersion current = versions.get(name);
        return current == null ? "" : Versions.checksum(current.version());
    }

    private Optional<Layer> load(LayerVersion version) {
        List<Feature> all = new ArrayList<>();
        for (int number = 0; number < version.featureChunks(); number++) {
            FeatureChunk chunk = features.get(Versions.key(version.version(), number));
            if (chunk == null) {
                return Optional.empty();
            }
            all.addAll(chunk.features());
        }
        Map<String, CoverTile> tiles = new HashMap<>();
        version.tiles().forEach(prefix -> tiles.put(prefix, covers.get(Versions.key(version.version(), prefix))));
        return tiles.containsValue(null)
                ? Optional.empty()
                : Optional.of(new Layer(all, new Cover(version.precision(), tiles)));
    }

    private void discard(@Nullable LayerVersion old) {
        if (old != null) {
            IntStream.range(0, old.featureChunks())
                    .forEach(chunk -> features.delete(Versions.key(old.version(), chunk)));
            old.tiles().forEach(prefix -> covers.delete(Versions.key(old.version(), prefix)));
        }
    }

    private static Stream<byte[]> content(Feature feature) {
        String text = String.join(
                "\0",
                feature.regionId(),
                feature.properties(),
                Double.toString(feature.floor()),
                Double.toString(feature.ceiling()));
        return Stream.of(feature.wkb(), text.getBytes(StandardCharsets.UTF_8));
    }
}
