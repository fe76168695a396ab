package io.geosieve.cli;

import io.geosieve.format.regions.LongEdges;
import io.geosieve.format.regions.RegionFiles;
import io.geosieve.format.regions.RegionOptions;
import io.geosieve.geo.Layer;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How regions are read and matched. */
final class RegionFlags {
    @Option(
            names = "--regions",
            required = true,
            paramLabel = "FILE",
            description = "Polygons: GeoJSON, Shapefile (also zipped), KML, or CSV with WKT.")
    private @Nullable Path file;

    @Option(
            names = "--region-id",
            paramLabel = "PROPERTY",
            description = "Features that share it are one region. Default: name or id.")
    private @Nullable String id;

    @Option(
            names = "--regions-crs",
            paramLabel = "EPSG:N",
            description = "The regions' coordinate system, if their file does not name it.")
    private @Nullable String crs;

    @Option(names = "--floor", paramLabel = "PROPERTY", description = "The lowest level inside a region.")
    private @Nullable String floor;

    @Option(names = "--ceiling", paramLabel = "PROPERTY", description = "The lowest level above a region.")
    private @Nullable String ceiling;

    @Option(names = "--level-scale", paramLabel = "N", description = "Units of altitude in one level. Default: 1.")
    private double levelScale = 1;

    @Option(names = "--one-region", description = "A point in several regions goes only to the first in the file.")
    private boolean oneRegion;

    @Option(names = "--cross-antimeridian", description = "An edge that spans over 180 degrees goes the short way.")
    private boolean crossAntimeridian;

    @Option(names = "--straight-edges", description = "Such an edge goes the long way, straight in lon/lat.")
    private boolean straightEdges;

    Path file() {
        return Objects.requireNonNull(file);
    }

    boolean oneRegion() {
        return oneRegion;
    }

    boolean hasLevels() {
        return floor != null || ceiling != null;
    }

    RegionOptions options() {
        return new RegionOptions(id, floor, ceiling, levelScale, LongEdges.of(crossAntimeridian, straightEdges), crs);
    }

    Layer read(Consumer<String> warnings) {
        return Layer.of(RegionFiles.read(file(), options(), warnings));
    }
}
