package io.geosieve.operator.spatial;

import static java.util.Objects.requireNonNull;

import io.geosieve.geo.Matches;
import io.geosieve.geo.RegionLookup;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.join.JoinOperator;
import io.geosieve.plan.Join;
import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Join} of points with the regions that cover them, or that are near. */
public final class SpatialJoinOperator extends JoinOperator {
    private final Join.Spatial spatial;
    private final IntFunction<double[]> lonColumn;
    private final IntFunction<double[]> latColumn;
    private final @Nullable IntFunction<double[]> altitudeColumn;
    private final @Nullable IntFunction<int[]> innerColumn;
    private final boolean tallies;
    private final Matches matches = new Matches();

    /** The regions of the row in hand, in a proximity join. */
    private final BitSet near = new BitSet();

    private @Nullable Regions regions;
    private @Nullable RegionLookup lookup;
    private double[] lon = new double[0];
    private double[] lat = new double[0];
    private double[] altitude = new double[0];
    private final BitSet placeless = new BitSet();
    private int nextMatch;

    /** With {@code tallies}, it counts the records that are in a region and in none. */
    public SpatialJoinOperator(
            Join node, Join.Spatial spatial, ColumnSource input, boolean tallies, OperatorContext context) {
        super(node, input, context);
        this.spatial = spatial;
        this.tallies = tallies;
        lonColumn = input.numbers(spatial.lon());
        latColumn = input.numbers(spatial.lat());
        altitudeColumn = spatial.altitude() == null ? null : input.numbers(spatial.altitude());
        innerColumn = spatial.inner() == null ? null : input.ids(spatial.inner());
    }

    @Override
    protected void begin(int rows) {
        Regions current = context.data().of(node.relation(), Regions.class);
        if (lookup == null || !current.equals(regions)) {
            regions = current;
            lookup = current.index().newLookup();
        }
        readPoints(rows);
        if (innerColumn == null) {
            lookup.match(lon, lat, altitude, rows, matches);
        } else {
            lookup.matchRest(lon, lat, altitude, innerColumn.apply(rows), rows, matches);
        }
        nextMatch = 0;
        if (tallies && context.tally().wantsProbe()) {
            Matches swapped = new Matches();
            lookup.match(lat, lon, altitude, rows, swapped);
            context.tally().addProbe(rows, matches.matchedPoints(), swapped.matchedPoints());
        }
    }

    @Override
    protected int match(int from, int rows) {
        int to = rows;
        int matched = matches.matchedPoints();
        if (spatial.metres() == 0 && placeless.isEmpty()) {
            reservePairs(matches.size());
            pairs = matches.copyTo(selected, partners);
        } else {
            matched = 0;
            for (to = from; to < rows && pairs < MOST_PAIRS; to++) {
                int before = pairs;
                matchOne(to);
                matched += pairs > before ? 1 : 0;
            }
        }
        if (tallies) {
            context.tally().addJoined(matched, to - from - matched, from == 0 ? matches.refinedPoints() : 0);
        }
        return to;
    }

    private void matchOne(int row) {
        for (; nextMatch < matches.size() && matches.row(nextMatch) == row; nextMatch++) {
            near.set(matches.region(nextMatch));
        }
        if (placeless.get(row)) {
            near.clear();
        } else if (spatial.metres() > 0 && (!spatial.oneRegion() || near.isEmpty())) {
            requireNonNull(regions)
                    .near(lon[row], lat[row], altitude[row], spatial.metres(), region -> !near.get(region), near::set);
        }
        for (int region = near.nextSetBit(0);
                region >= 0;
                region = spatial.oneRegion() ? -1 : near.nextSetBit(region + 1)) {
            addPair(row, region);
        }
        near.clear();
    }

    /** A computed point may be NULL or off the globe. The index is asked for 0, 0 in its place, and the answer is dropped. */
    private void readPoints(int rows) {
        lon = lonColumn.apply(rows);
        lat = latColumn.apply(rows);
        altitude = altitudeColumn != null
                ? altitudeColumn.apply(rows)
                : altitude.length < rows ? new double[2 * rows] : altitude;
        placeless.clear();
        for (int row = 0; row < rows; row++) {
            if (!(Math.abs(lon[row]) <= 180 && Math.abs(lat[row]) <= 90) || Double.isNaN(altitude[row])) {
                placeless.set(row);
            }
        }
        if (!placeless.isEmpty()) {
            lon = lon.clone();
            lat = lat.clone();
            placeless.stream().forEach(row -> {
                lon[row] = 0;
                lat[row] = 0;
            });
        }
    }
}
