package io.geosieve.format.regions;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The warnings about one file: a line for each kind of finding, which names the features that it concerns. */
final class Notes {
    private static final int MOST_NAMED = 200;

    enum Kind {
        NO_POLYGON("skipped %s without a polygon"),
        CURVED("skipped %s drawn as a circle or with curves, which must be made polygons first"),
        NO_AREA("skipped %s without area"),
        NO_HEIGHT("skipped %s with a floor that is not below the ceiling"),
        OTHER_PARTS("ignored the points and lines of %s"),
        UNCLOSED("closed the open rings of %s"),
        SHORT_RING("dropped rings of fewer than 3 vertices from %s"),
        REPAIRED("repaired the invalid polygons of %s"),
        WRAPPED("brought longitudes into -180..180 for %s"),
        LONG_EDGE("an edge over 180 degrees long is taken as straight in lon/lat (if it crosses the antimeridian,"
                + " add --cross-antimeridian) in %s"),
        NO_ID("named %s without an id by position in the file"),
        NO_LEVEL("left %s without a floor or ceiling open on that side");

        private final String sentence;

        Kind(String sentence) {
            this.sentence = sentence;
        }
    }

    private final Set<String> general = new LinkedHashSet<>();
    private final Map<Kind, List<String>> named = new EnumMap<>(Kind.class);
    private final Map<Kind, Integer> counts = new EnumMap<>(Kind.class);

    /** A finding about the whole file; repeats are dropped. */
    void add(String warning) {
        general.add(warning);
    }

    void add(Kind kind, String feature) {
        if (counts.merge(kind, 1, Integer::sum) <= MOST_NAMED) {
            named.computeIfAbsent(kind, unused -> new ArrayList<>()).add(feature);
        }
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(general);
        named.forEach((kind, names) -> {
            int count = counts.getOrDefault(kind, 0);
            lines.add(kind.sentence.replace("%s", count + (count == 1 ? " feature" : " features")) + ": "
                    + String.join(", ", names)
                    + (count > names.size() ? " and " + (count - names.size()) + " more" : ""));
        });
        return lines;
    }
}
