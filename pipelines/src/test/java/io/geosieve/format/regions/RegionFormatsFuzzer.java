package io.geosieve.format.regions;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

/** The bytes make a ring. If JTS finds it valid, each of the four formats must give exactly what JTS reads from WKT. */
public final class RegionFormatsFuzzer {
    private static final int MOST_VERTICES = 30;

    private RegionFormatsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws ParseException {
        ByteBuffer bytes = ByteBuffer.wrap(input);
        int vertices = Math.min(MOST_VERTICES, input.length / (2 * Short.BYTES));
        if (vertices < 3) {
            return;
        }
        double[] ring = new double[2 * vertices + 2];
        Arrays.setAll(ring, i -> i < 2 * vertices ? bytes.getShort() / 365.0 : ring[i - 2 * vertices]);
        String wkt = "POLYGON ((" + written(ring, "%s %s", ",") + "))";
        Geometry expected = new WKTReader().read(wkt);
        if (!expected.isValid()) {
            return;
        }
        for (byte[] file : List.of(
                RegionFileFixture.bytes(wkt),
                RegionFileFixture.bytes(RegionFileFixture.polygon("[" + written(ring, "[%s,%s]", ",") + "]")),
                RegionFileFixture.bytes("<Placemark><Polygon><coordinates>" + written(ring, "%s, %s,0", "\n")
                        + "</coordinates></Polygon></Placemark>"),
                RegionBytesFuzzer.joined(Shapefiles.shp(5, Shapefiles.shape(5, ring)), Shapefiles.names("a")))) {
            Geometry read = RegionFileFixture.area(RegionBytesFuzzer.read(file, RegionFileFixture.DEFAULTS));
            assertThat(read.getCoordinates()).isEqualTo(expected.getCoordinates());
        }
    }

    private static String written(double[] ring, String vertex, String separator) {
        return IntStream.range(0, ring.length / 2)
                .mapToObj(i -> vertex.formatted(ring[2 * i], ring[2 * i + 1]))
                .collect(Collectors.joining(separator));
    }
}
