package io.geosieve.format.regions;

import java.util.Locale;

/**
 * Bounds on a region file, far above real use, so that a damaged or hostile one is refused before it fills the heap.
 *
 * @param depth levels of nesting in JSON, XML and WKT
 * @param textChars characters of one JSON string, XML element or CSV field
 */
record RegionLimits(
        int featureVertices, long layerVertices, int features, int depth, int textChars, long unzippedBytes) {
    static final RegionLimits STANDARD = new RegionLimits(5_000_000, 50_000_000, 5_000_000, 100, 128_000_000, 1L << 30);

    static BadRegions exceeded(long limit, String what) {
        return new BadRegions(String.format(Locale.ROOT, "past the limit of %,d %s.", limit, what));
    }

    void checkFeatureVertices(long vertices) {
        if (vertices > featureVertices) {
            throw exceeded(featureVertices, "vertices in one feature");
        }
    }

    void checkLayerVertices(long vertices) {
        if (vertices > layerVertices) {
            throw exceeded(layerVertices, "vertices in one file");
        }
    }

    void checkFeatures(long count) {
        if (count > features) {
            throw exceeded(features, "features");
        }
    }

    void checkUnzipped(long bytes) {
        if (bytes > unzippedBytes) {
            throw exceeded(unzippedBytes, "bytes unzipped or from a pipe");
        }
    }

    void checkDepth(int levels) {
        if (levels > depth) {
            throw exceeded(depth, "levels of nesting");
        }
    }
}
