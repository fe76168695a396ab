package io.geosieve.format.regions;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The geometry of one feature as its file has it, unchecked. A ring is x and y in turn, and need not be closed. */
final class RegionShape {
    private final RegionLimits limits;
    private final List<List<double[]>> polygons = new ArrayList<>(1);
    private final List<double[]> paths = new ArrayList<>(0);
    private long vertices;
    private boolean looseRings;
    private boolean otherParts;
    private boolean curved;
    private @Nullable String crs;

    RegionShape(RegionLimits limits) {
        this.limits = limits;
    }

    /** Adds a shell, followed by its holes. */
    void addPolygon(List<double[]> rings) {
        for (double[] ring : rings) {
            vertices += ring.length / 2;
        }
        limits.checkFeatureVertices(vertices);
        if (!rings.isEmpty()) {
            polygons.add(rings);
        }
    }

    /** Adds rings of which only their nesting tells which are shells and which are holes. */
    void addLooseRings(List<double[]> rings) {
        looseRings = true;
        addPolygon(rings);
    }

    /** Records that the file has a point or a line here. */
    void addOtherPart() {
        otherParts = true;
    }

    /** Records that the file has a circle or another curve here, which is not read. */
    void markCurved() {
        curved = true;
    }

    boolean isCurved() {
        return curved;
    }

    /** Adds a line, or with one vertex a point, for a layer that keeps those. */
    void addPath(double[] xy) {
        vertices += xy.length / 2;
        limits.checkFeatureVertices(vertices);
        if (xy.length > 0) {
            paths.add(xy);
        }
    }

    List<double[]> paths() {
        return paths;
    }

    void addAll(RegionShape other) {
        other.paths.forEach(this::addPath);
        other.polygons.forEach(this::addPolygon);
        otherParts |= other.otherParts;
        if (other.crs != null) {
            setCrs(other.crs);
        }
    }

    /** Names this geometry's own coordinate system, which wins over the file's. */
    void setCrs(String name) {
        if (crs == null) {
            crs = name;
        }
    }

    List<List<double[]>> polygons() {
        return polygons;
    }

    long vertices() {
        return vertices;
    }

    boolean hasLooseRings() {
        return looseRings;
    }

    boolean hasOtherParts() {
        return otherParts;
    }

    @Nullable
    String crs() {
        return crs;
    }
}
