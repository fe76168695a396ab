package io.geosieve.format.regions;

import io.geosieve.format.crs.CrsProjection;
import io.geosieve.model.Feature;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.WKBWriter;

/** Takes the features of one file from its format's reader, and at the end makes them a layer. */
final class LayerDraft {
    private final RegionOptions options;
    private final RegionLimits limits;
    private final RegionIds ids;
    private final Levels levels;
    private final Notes notes = new Notes();
    private final PropertyNames properties = new PropertyNames();
    private final LayerCrs crs;
    private final Deque<Draft> drafts = new ArrayDeque<>();
    private LongEdges longEdges;
    private long vertices;

    LayerDraft(RegionOptions options, RegionLimits limits) {
        this.options = options;
        this.limits = limits;
        this.ids = new RegionIds(options.id());
        this.levels = new Levels(options.levelScale());
        this.crs = new LayerCrs(options.crs(), notes);
        this.longEdges = options.longEdges();
    }

    /** For a format that defines an edge as the shorter of its two ways. The user's choice still wins. */
    void preferShortEdges() {
        longEdges = longEdges.orElse(LongEdges.SHORT_WAY);
    }

    RegionLimits limits() {
        return limits;
    }

    boolean keepsPaths() {
        return options.pointsAndLines();
    }

    Notes notes() {
        return notes;
    }

    LayerCrs crs() {
        return crs;
    }

    /** Adds a feature. {@code ownId} is an id that the format keeps outside the properties. */
    void add(RegionShape shape, Attributes attributes, @Nullable String ownId) {
        vertices += shape.vertices();
        limits.checkLayerVertices(vertices);
        limits.checkFeatures(drafts.size() + 1L);
        properties.addAll(attributes);
        String floor = Levels.of(attributes, options.floor());
        String ceiling = Levels.of(attributes, options.ceiling());
        drafts.add(new Draft(shape, ids.candidates(attributes, ownId), attributes.toJson(), floor, ceiling));
    }

    /** Each draft is let go as its feature is made, so the heap never holds the layer twice. */
    List<Feature> finish() {
        List<String> regionIds = checkedIds();
        List<Feature> features = new ArrayList<>(drafts.size());
        WKBWriter wkb = new WKBWriter();
        for (String id : regionIds) {
            Draft draft = drafts.remove();
            String name = BadRegions.quote(id);
            if (draft.shape().vertices() == 0) {
                notes.add(draft.shape().isCurved() ? Notes.Kind.CURVED : Notes.Kind.NO_POLYGON, name);
                continue;
            }
            try {
                double floor = levels.floor(draft.floor());
                double ceiling = levels.ceiling(draft.ceiling());
                Geometry area = floor < ceiling ? areaOf(draft, name) : null;
                if (area != null) {
                    features.add(new Feature(id, wkb.write(area), draft.properties(), floor, ceiling));
                } else if (floor >= ceiling) {
                    notes.add(Notes.Kind.NO_HEIGHT, name);
                }
            } catch (BadRegions e) {
                throw e.at("region " + name);
            }
        }
        if (features.isEmpty()) {
            throw new BadRegions("no region is left: " + String.join("; ", notes.lines()) + ".");
        }
        return features;
    }

    private List<String> checkedIds() {
        if (vertices == 0) {
            throw new BadRegions(
                    drafts.isEmpty()
                            ? "it has no features."
                            : "it has no polygons. Points and lines serve only for nearness: see --near, or in SQL the option points_and_lines.");
        }
        List<Draft> all = List.copyOf(drafts);
        crs.checkFits(all);
        if (options.floor() != null && all.stream().allMatch(draft -> draft.floor() == null)) {
            throw properties.unusable(options.floor(), "--floor");
        }
        if (options.ceiling() != null && all.stream().allMatch(draft -> draft.ceiling() == null)) {
            throw properties.unusable(options.ceiling(), "--ceiling");
        }
        return ids.assign(all, properties, notes);
    }

    private @Nullable Geometry areaOf(Draft draft, String name) {
        RegionShape shape = draft.shape();
        CrsProjection projection = crs.of(shape);
        LongEdges edges = projection.isProjected() ? LongEdges.SHORT_WAY : longEdges;
        AreaBuilder builder = new AreaBuilder(projection, edges);
        Geometry area = builder.build(shape);
        if (!shape.paths().isEmpty()) {
            area = PathBuilder.beside(area, shape, projection, edges, () -> notes.add(Notes.Kind.LONG_EDGE, name));
        }
        if (area.isEmpty()) {
            notes.add(Notes.Kind.NO_AREA, name);
            return null;
        }
        builder.report(name, notes);
        if ((options.floor() != null && draft.floor() == null)
                || (options.ceiling() != null && draft.ceiling() == null)) {
            notes.add(Notes.Kind.NO_LEVEL, name);
        }
        return area;
    }
}
