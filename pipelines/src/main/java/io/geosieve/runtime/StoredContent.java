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
    Layer layer(String name) {
        return requireNonNull(layers.get(name));
    }
}
