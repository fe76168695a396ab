package io.geosieve.format.regions;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.Feature;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.algorithm.PointLocation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

class RepairTest extends RegionFileFixture {
    private static final String SEAM = "[[179.1,0],[-179.1,0],[-179.1,2],[179.1,2],[179.1,0]]";

    private Geometry named(String geometry) {
        return area(read(feature("'name':'it'", geometry)));
    }

    private void crossAntimeridian() {
        options = new RegionOptions(null, null, null, 1, LongEdges.SHORT_WAY, null);
    }

    @Test
    void aCrossedRingKeepsBothLobesAndIsNamed() {
        assertThat(named(polygon("[[0,0],[2,2],[2,0],[0,2],[0,0]]")).getArea()).isEqualTo(2);
        assertWarned("repaired", "\"it\" (self-intersection near 1.00000 1.00000)");
    }

    @Test
    void aTangledRingKeepsAllThatItEnclosesAnOddNumberOfTimes() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            double[] ring = random.ints(2L * random.nextInt(4, 12), 0, round % 2 == 0 ? 6 : 80)
                    .asDoubleStream()
                    .toArray();
            double[] closed = IntStream.range(0, ring.length + 2)
                    .mapToDouble(i -> ring[i % ring.length])
                    .toArray();
            Geometry repaired = PolygonRepair.of(Rings.polygon(List.of(closed)));
            assertThat(repaired.isValid()).isTrue();
            for (int probe = 0; probe < 100; probe++) {
                Coordinate point = new Coordinate(random.nextDouble(ring[0] + 5), random.nextDouble(ring[1] + 5));
                if (PointLocation.isInRing(point, Rings.ring(closed).getCoordinates())) {
                    assertThat(covers(repaired, point.x, point.y))
                            .as("%s in %s", point, Rings.ring(closed))
                            .isTrue();
                }
            }
        }
    }

    @Test
    void aRingTracedTwiceAndAHoleOutsideItsShellStillCount() {
        assertThat(named(polygon("[[0,0],[2,0],[2,2],[0,0],[2,0],[2,2],[0,0]]")).getArea())
                .isEqualTo(2);
        assertThat(named(polygon(SQUARE, "[[5,5],[6,5],[6,6],[5,5]]", "[[1,1],[3,1],[3,3],[1,3],[1,1]]"))
                        .getArea())
                .isEqualTo(3.5);
    }

    @Test
    void aHoleWrittenBeforeItsShellIsStillAHole() {
        assertThat(named(polygon(SQUARE, "[[-1,-1],[3,-1],[3,3],[-1,3],[-1,-1]]"))
                        .getArea())
                .isEqualTo(12);
    }

    @Test
    void partsThatOverlapAreMerged() {
        assertThat(named("{'type':'MultiPolygon','coordinates':[[" + SQUARE + "],[[[1,1],[3,1],[3,3],[1,3],[1,1]]]]}")
                        .getArea())
                .isEqualTo(7);
    }

    @Test
    void anOpenRingIsClosedAndAShortHoleDropped() {
        assertThat(named(polygon("[[0,0],[2,0],[0,2]]", "[[1,1]]", "[]")).getArea())
                .isEqualTo(2);
        assertWarned("closed", "\"it\"");
        assertWarned("dropped", "\"it\"");
    }

    @Test
    void whatHasNoAreaIsSkippedByName() {
        List<Feature> features = read(collection(
                feature("'name':'ghost\\u001B[2J'", "null"),
                feature("'name':'line'", polygon("[[0,0],[1,1],[2,2],[0,0]]")),
                feature(
                        "'name':'mixed'",
                        "{'type':'GeometryCollection','geometries':[{'type':'Point','coordinates':[9,9]},"
                                + polygon(SQUARE) + "]}")));

        assertThat(ids(features)).containsExactly("mixed");
        assertWarned("without a polygon", "ghost\\u001B[2J");
        assertWarned("without area", "line");
        assertWarned("points and lines", "mixed");
    }

    @Test
    void aLongEdgeIsRefusedUntilItsWayIsNamed() {
        assertRefused(
                feature("'name':'it'", polygon(SEAM)), "\"it\"", "179.1", "--cross-antimeridian", "--straight-edges");

        options = new RegionOptions(null, null, null, 1, LongEdges.STRAIGHT, null);
        assertThat(covers(named(polygon(SEAM)), 0, 1)).isTrue();
        assertThat(warnings).isEmpty();
    }

    @Test
    void aLongEdgeThatEndsOnTheAntimeridianIsStraight() {
        assertThat(named(polygon("[[-180,0],[20,0],[20,1],[-180,1],[-180,0]]")).getArea())
                .isEqualTo(200);
        assertWarned("--cross-antimeridian", "\"it\"");
    }

    @Test
    void crossingKeepsBothSidesTheirExactBordersAndTheHole() {
        crossAntimeridian();

        Geometry area = named(polygon(SEAM, "[[-179.9,1],[179.9,1],[179.9,1.5],[-179.9,1.5],[-179.9,1]]"));

        assertThat(DoubleStream.of(179.1, 180, -180, -179.1)).allMatch(lon -> covers(area, lon, 0.5));
        assertThat(DoubleStream.of(0, Math.nextDown(179.1), Math.nextUp(-179.1), 179.95, -179.95))
                .noneMatch(lon -> covers(area, lon, 1.2));
        assertThat(warnings).isEmpty();
    }

    @Test
    void crossingAllowsVerticesOnTheAntimeridian() {
        crossAntimeridian();

        assertThat(named(polygon("[[179,0],[180,0],[-180,0],[-179,0],[-179,2],[-180,2],[180,2],[179,2],[179,0]]"))
                        .getArea())
                .isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {80, -80})
    void aRingRoundTheGlobeEnclosesTheNearerPole(int lat) {
        crossAntimeridian();

        Geometry area = named(polygon("[[10,L],[130,L],[-110,L],[10,L]]".replace("L", Integer.toString(lat))));

        assertThat(area.getArea()).isEqualTo(3600);
        assertThat(covers(area, 10, lat / 80.0 * 89)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBandFromSideToSideIsTakenAsDrawn(boolean crossing) {
        options = new RegionOptions(null, null, null, 1, LongEdges.of(crossing, false), null);

        Geometry area = named(polygon("[[-180,-90],[180.00000000000006,-90],[180,-60],[-180,-60],[-180,-90]]"));

        assertThat(area.getEnvelopeInternal()).isEqualTo(new Envelope(-180, 180, -90, -60));
        assertThat(area.getArea()).isEqualTo(360 * 30);
        assertThat(warnings).isEmpty();
    }

    @Test
    void longitudesUpTo360AreWrappedAndCut() {
        assertThat(named(polygon("[[286,40],[287,40],[287,41],[286,41],[286,40]]"))
                        .getEnvelopeInternal())
                .isEqualTo(new Envelope(-74, -73, 40, 41));
        Geometry pacific = named(polygon("[[170,0],[190,0],[190,1],[170,1],[170,0]]"));
        assertThat(pacific.getArea()).isEqualTo(20);
        assertThat(covers(pacific, -175, 0.5) && covers(pacific, 175, 0.5)).isTrue();
        assertWarned("-180..180", "\"it\"");
    }

    @Test
    void projectedPolygonsFindTheirOwnWayRoundTheGlobe() {
        options = new RegionOptions(null, null, null, 1, LongEdges.UNSTATED, "EPSG:3413");
        Geometry arctic = named(polygon("[[-1e6,-9e5],[1e6,-9e5],[1e6,1e6],[-1e6,1e6],[-1e6,-9e5]]"));
        assertThat(DoubleStream.of(-180, -90, 0, 90, 180))
                .allMatch(lon -> covers(arctic, lon, 89) && !covers(arctic, lon, 60));

        options = new RegionOptions(null, null, null, 1, LongEdges.UNSTATED, "EPSG:3857");
        Geometry world = named(polygon("[[-19e6,0],[19e6,0],[19e6,1e6],[-19e6,1e6],[-19e6,0]]"));
        assertThat(covers(world, 0, 1)).isTrue();
        assertThat(covers(world, 179, 1)).isFalse();

        double edge = 20037508.342789244;
        Geometry whole = named(polygon("[[-E,0],[E,0],[E,1e6],[-E,1e6],[-E,0]]".replace("E", Double.toString(edge))));
        assertThat(DoubleStream.of(-179.9, 0, 179.9)).allMatch(lon -> covers(whole, lon, 1));
    }
}
