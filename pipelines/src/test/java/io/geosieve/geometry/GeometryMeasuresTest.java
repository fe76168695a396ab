package io.geosieve.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.geosieve.geometry.buffer.GeodesicBuffer;
import io.geosieve.model.Feature;
import io.geosieve.model.GeometryValue;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.proj4j.geodesic.Geodesic;
import org.locationtech.proj4j.geodesic.GeodesicData;

/** The oracle is the port of GeographicLib in Proj4J, asked point by point. */
class GeometryMeasuresTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void legsAreWithinATenthOfAMillimetreForEachKilometre() {
        for (int i = 0; i < 50_000; i++) {
            double lon = random.nextDouble(-180, 180);
            double lat = random.nextDouble(-90, 90);
            double reach = i % 2 == 0 ? 2.1 : Math.pow(10, random.nextDouble(-5, 0));
            double toLon = Math.IEEEremainder(lon + random.nextDouble(-reach, reach), 360);
            double toLat = Math.max(-90, Math.min(90, lat + random.nextDouble(-reach, reach)));
            double exact = Geodesic.WGS84.Inverse(lat, lon, toLat, toLon).s12;
            assertThat(Ellipsoid.distance(lon, lat, toLon, toLat)).isCloseTo(exact, within(1e-7 * exact + 1e-8));
        }
    }

    @Test
    void antipodesAreHalfAMeridianApart() {
        assertThat(Ellipsoid.distance(0, 0, 180, 0)).isCloseTo(20_003_931.4586, within(1e-3));
    }

    @Test
    void distanceToALineIsThatToItsNearestPoint() {
        for (int i = 0; i < 150; i++) {
            double reach = Math.pow(10, random.nextDouble(-3, 1.2));
            double lon = random.nextDouble(-160, 160);
            double lat = random.nextDouble(-73, 73);
            double[] path = new double[8];
            for (int at = 0; at < path.length; at++) {
                path[at] = (at % 2 == 0 ? lon : lat) + random.nextDouble(-reach, reach);
            }
            GeodesicData from =
                    Geodesic.WGS84.Direct(lat, lon, random.nextDouble(360), Math.pow(10, random.nextDouble(1, 7.3)));
            double exact = bySearch(path, from.lon2, from.lat2);
            assertThat(Relations.distance(Geometries.line(path), from.lon2, from.lat2))
                    .isCloseTo(exact, within(1e-6 * exact + 1e-3));
        }
    }

    @Test
    void shapesOnEitherSideOfTheAntimeridianAreNear() {
        GeometryValue west = wkt("POLYGON((170 -5,179.5 0,170 5,170 -5))");
        GeometryValue east = wkt("LINESTRING(-179.5 -30,-179.5 20)");
        assertThat(Relations.distance(west, east)).isCloseTo(111_319.491, within(0.01));
        assertThat(Relations.isWithinDistance(east, west, 111_320)).isTrue();
        assertThat(Relations.isWithinDistance(east, west, 111_319)).isFalse();
    }

    @Test
    void areasAddUpToThatOfTheEllipsoid() {
        double earth = Geodesic.WGS84.EllipsoidArea();
        assertThat(Geometries.area(wkt("POLYGON((-180 -90,180 -90,180 90,-180 -90))")))
                .isCloseTo(earth / 2, withinPercentage(1e-7));
        assertThat(Geometries.area(
                        wkt("POLYGON((-180 -90,180 -90,180 90,-180 90,-180 -90),(0 0,90 0,90 90,0 90,0 0))")))
                .isCloseTo(earth * 7 / 8, withinPercentage(1e-7));
    }

    @Test
    void borderOfABufferIsAtItsDistance() {
        for (String text : List.of(
                "POINT(8 47)",
                "POINT(179.999 -20)",
                "LINESTRING(0 40,20 60,20.1 59)",
                "POLYGON((5 5,5.1 5,5 5.1,5 5))")) {
            for (double metres : new double[] {500, 300_000}) {
                GeometryValue buffer = Objects.requireNonNull(GeodesicBuffer.of(wkt(text), metres));
                assertThat(Relations.covers(buffer, wkt(text))).isTrue();
                for (Coordinate vertex : Geometries.jts(buffer).getCoordinates()) {
                    assertThat(Relations.distance(wkt(text), vertex.x, vertex.y))
                            .as(text)
                            .isCloseTo(metres, withinPercentage(1.5));
                }
            }
        }
    }

    @Test
    void bufferMayHoldAPole() {
        GeometryValue cap = Objects.requireNonNull(GeodesicBuffer.of(wkt("POINT(30 89.5)"), 200_000));
        assertThat(Relations.covers(cap, wkt("POINT(-150 89.5)"))).isTrue();
        assertThat(Geometries.area(cap)).isCloseTo(Math.PI * 200_000 * 200_000, withinPercentage(1));
    }

    @Test
    void negativeBufferShrinksAPolygon() {
        GeometryValue inner =
                Objects.requireNonNull(GeodesicBuffer.of(wkt("POLYGON((0 0,0.1 0,0.1 0.1,0 0.1,0 0))"), -1000));
        assertThat(Geometries.area(inner)).isCloseTo((11_131.9 - 2000) * (11_057.4 - 2000), withinPercentage(0.01));
    }

    @Test
    void overlapOfARegionsFeaturesCountsOnce() {
        GeometryValue region = Geometries.of(
                List.of(feature("POLYGON((0 0,2 0,2 1,0 1,0 0))"), feature("POLYGON((1 0,3 0,3 1,1 1,1 0))")));
        assertThat(Geometries.area(region))
                .isCloseTo(Geometries.area(wkt("POLYGON((0 0,3 0,3 1,0 1,0 0))")), withinPercentage(1e-9));
    }

    @Test
    void deeplyNestedTextsAreNoGeometry() {
        assertThat(Geometries.ofWkt("GEOMETRYCOLLECTION(".repeat(50_000) + "POINT(1 1)" + ")".repeat(50_000)))
                .isNull();
        assertThat(GeoJsonGeometry.read("[".repeat(50_000))).isNull();
    }

    /** Samples each edge, and then ever more finely around the nearest sample. */
    private static double bySearch(double[] path, double lon, double lat) {
        double least = Double.POSITIVE_INFINITY;
        for (int at = 2; at < path.length; at += 2) {
            double best = 0.5;
            double ofEdge = Double.POSITIVE_INFINITY;
            for (double step = 0.1; step > 1e-10; step /= 5) {
                double centre = best;
                for (int i = -5; i <= 5; i++) {
                    double share = Math.max(0, Math.min(1, centre + i * step));
                    double x = path[at - 2] + share * (path[at] - path[at - 2]);
                    double y = path[at - 1] + share * (path[at + 1] - path[at - 1]);
                    double metres = Geodesic.WGS84.Inverse(lat, lon, y, x).s12;
                    best = metres < ofEdge ? share : best;
                    ofEdge = Math.min(ofEdge, metres);
                }
            }
            least = Math.min(least, ofEdge);
        }
        return least;
    }

    private static Feature feature(String text) {
        return new Feature("a", wkt(text).wkb(), "{}", Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    private static GeometryValue wkt(String text) {
        return Objects.requireNonNull(Geometries.ofWkt(text));
    }
}
