package io.geosieve.runtime;

import static java.util.Objects.requireNonNull;

import io.geosieve.format.points.Table;
import io.geosieve.geo.Layer;
import java.util.Map;

/**
 * One version of the stored layers and tables that a plan reads.
 *
 * @param version a checksum of them all
 * @param layerVersions a checksum of each layer; empty where there is none
 */
public record StoredContent(
        String version, Map<String, Layer> layers, Map<String, String> layerVersions, Map<String, Table> tables) {
    public static final StoredContent NONE = new StoredContent("", Map.of(), Map.of(), Map.of());

    /** A layer that a command has read for itself, and that has no other version. */
    public static StoredContent of(String name, Layer layer) {
        return new StoredContent("", Map.of(name, layer), Map.of(), Map.of());
    }

    Layer layer(String name) {
        return requireNonNull(layers.get(name));
    }
}
