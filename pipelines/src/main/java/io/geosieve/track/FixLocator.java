package io.geosieve.track;

import io.geosieve.geo.Matches;
import io.geosieve.geo.RegionLookup;
import io.geosieve.model.Feature;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the regions of positions, a batch at a time. Equal answers are mostly one object, which is cheap to compare and to hold. For one thread. */
final class FixLocator {
    private static final int MOST_KNOWN = 1 << 16;

    private final TrackLayer atlas;
    private final @Nullable RegionLookup lookup;
    private final List<String> ids;
    private final Matches matches = new Matches();
    private final @Nullable FixRegions[] alone;
    private final Map<FixRegions, FixRegions> known = new HashMap<>();
    private BitSet inside = new BitSet();
    private BitSet near = new BitSet();
    private BitSet lastInside = new BitSet();
    private BitSet lastNear = new BitSet();
    private FixRegions last = FixRegions.NOWHERE;
    private FixRegions[] found = new FixRegions[0];

    FixLocator(TrackLayer atlas) {
        this.atlas = atlas;
        lookup = atlas.index == null ? null : atlas.index.newLookup();
        ids = atlas.index == null ? List.of() : atlas.index.regionIds();
        alone = new FixRegions[ids.size()];
    }

    FixRegions locate(Fix fix) {
        return locate(new double[] {fix.lon}, new double[] {fix.lat}, new double[] {fix.altitude}, 1)[0];
    }

    /** The array is valid until the next call. */
    FixRegions[] locate(double[] lon, double[] lat, double[] altitude, int size) {
        if (found.length < size) {
            found = new FixRegions[2 * size];
            Arrays.fill(found, FixRegions.NOWHERE);
        }
        if (lookup == null) {
            return found;
        }
        lookup.match(lon, lat, altitude, size, matches);
        for (int row = 0, pair = 0, first = 0; row < size; row++) {
            int before = first;
            first = pair;
            while (pair < matches.size() && matches.row(pair) == row) {
                pair++;
            }
            if (atlas.proximity == null && row > 0 && areAlike(before, first, pair)) {
                found[row] = found[row - 1];
            } else if (atlas.proximity != null || pair - first > 1) {
                found[row] = several(first, pair, lon[row], lat[row], altitude[row]);
            } else {
                found[row] = pair == first ? FixRegions.NOWHERE : only(matches.region(first));
            }
        }
        return found;
    }

    /** Whether two neighbouring stretches of the matches have the same regions, as those of a track's fixes mostly do. */
    private boolean areAlike(int first, int second, int end) {
        boolean alike = second - first == end - second;
        for (int i = 0; alike && second + i < end; i++) {
            alike = matches.region(first + i) == matches.region(second + i);
        }
        return alike;
    }

    private FixRegions only(int region) {
        FixRegions one = alone[region];
        if (one == null) {
            one = new FixRegions(List.of(ids.get(region)), List.of());
            alone[region] = one;
        }
        return one;
    }

    private FixRegions several(int from, int to, double lon, double lat, double altitude) {
        inside.clear();
        near.clear();
        for (int pair = from; pair < to; pair++) {
            inside.set(matches.region(pair));
        }
        if (atlas.proximity != null) {
            near.or(inside);
            atlas.proximity.near(
                    lon,
                    lat,
                    atlas.near,
                    feature ->
                            !near.get(atlas.regionOfFeature[feature]) && spans(atlas.features.get(feature), altitude),
                    feature -> near.set(atlas.regionOfFeature[feature]));
        }
        if (!inside.equals(lastInside) || !near.equals(lastNear)) {
            if (known.size() == MOST_KNOWN) {
                known.clear();
            }
            last = known.computeIfAbsent(new FixRegions(names(inside), names(near)), Function.identity());
            BitSet spare = lastInside;
            lastInside = inside;
            inside = spare;
            spare = lastNear;
            lastNear = near;
            near = spare;
        }
        return last;
    }

    private static boolean spans(Feature feature, double altitude) {
        return !(altitude < feature.floor() || altitude >= feature.ceiling());
    }

    private List<String> names(BitSet regions) {
        return regions.stream().mapToObj(ids::get).toList();
    }
}
