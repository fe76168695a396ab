package io.geosieve.format.regions;

import io.geosieve.error.UsageException;
import io.geosieve.format.crs.CrsProjection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which coordinate system a geometry is in: the flag's, else its own, else the file's, else WGS 84. */
final class LayerCrs {
    private static final String WGS_84 = "EPSG:4326";
    private static final int MOST_SYSTEMS = 200;

    private final @Nullable String flag;
    private final Notes notes;
    private final Map<String, CrsProjection> projections = new HashMap<>();
    private String declared = WGS_84;

    LayerCrs(@Nullable String flag, Notes notes) {
        this.flag = flag;
        this.notes = notes;
        if (flag != null) {
            projections.put(flag, noted(CrsProjection.of(flag)));
        }
    }

    /** Takes the system that the file names, as a code or as well-known text. */
    void declare(String system) {
        declared = system;
    }

    CrsProjection of(RegionShape shape) {
        String system = flag != null ? flag : Objects.requireNonNullElse(shape.crs(), declared);
        if (projections.size() > MOST_SYSTEMS) {
            throw RegionLimits.exceeded(MOST_SYSTEMS, "coordinate systems in one file");
        }
        return projections.computeIfAbsent(system, this::resolve);
    }

    /** Refuses a file that was converted to degrees but kept the name of its old, projected system. */
    void checkFits(List<Draft> drafts) {
        List<RegionShape> shapes = drafts.stream()
                .map(Draft::shape)
                .filter(shape -> shape.vertices() > 0)
                .toList();
        if (flag == null && shapes.stream().allMatch(shape -> of(shape).isProjected() && looksLikeDegrees(shape))) {
            throw new UsageException("it names a projected coordinate system, but its coordinates look like degrees."
                    + " If they are, add --regions-crs EPSG:4326.");
        }
    }

    private static boolean looksLikeDegrees(RegionShape shape) {
        for (List<double[]> polygon : Stream.concat(shape.polygons().stream(), Stream.of(shape.paths()))
                .toList()) {
            for (double[] ring : polygon) {
                for (int i = 0; i < ring.length; i += 2) {
                    if (Math.abs(ring[i]) > 360 || Math.abs(ring[i + 1]) > 90) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private CrsProjection resolve(String system) {
        try {
            return noted(system.indexOf('[') >= 0 ? CrsProjection.ofWkt(system) : CrsProjection.of(system));
        } catch (UsageException e) {
            throw new BadRegions(e.getMessage() + " --regions-crs overrides the system that the file names.");
        }
    }

    private CrsProjection noted(CrsProjection projection) {
        projection.caveat().ifPresent(notes::add);
        return projection;
    }
}
