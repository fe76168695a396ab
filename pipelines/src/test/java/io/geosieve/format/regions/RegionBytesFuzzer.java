package io.geosieve.format.regions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.geosieve.error.InputException;
import io.geosieve.model.Feature;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/**
 * Any bytes are either refused in one line or give sound features. They are read as one file, or, if they have the
 * separator, as the .shp, .dbf, .shx, .prj and .cpg of a Shapefile.
 */
public final class RegionBytesFuzzer {
    private static final String SEPARATOR = "~~~";
    private static final List<String> EXTENSIONS = List.of("shp", "dbf", "shx", "prj", "cpg");
    private static final RegionLimits SMALL = new RegionLimits(2000, 5000, 500, 100, 100_000, 1 << 20);
    private static final Envelope MAP = new Envelope(-180, 180, -90, 90);
    private static final ObjectMapper JSON = new ObjectMapper();

    private record Part(List<String> parts, int index) implements RegionSource {
        @Override
        public InputStream open() {
            return new ByteArrayInputStream(parts.get(index).getBytes(StandardCharsets.ISO_8859_1));
        }

        @Override
        public Optional<RegionSource> sibling(String extension) {
            int other = EXTENSIONS.indexOf(extension);
            return other < parts.size() ? Optional.of(new Part(parts, other)) : Optional.empty();
        }
    }

    private RegionBytesFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        for (boolean crossing : new boolean[] {false, true}) {
            List<Feature> features;
            try {
                features = read(
                        input,
                        new RegionOptions(null, crossing ? "lo" : null, null, 1, LongEdges.of(crossing, false), null));
            } catch (InputException refusal) {
                assertThat(refusal.getMessage()).doesNotContain("\n", "\u001B");
                return;
            }
            for (Feature feature : features) {
                Geometry area = RegionFileFixture.geometry(feature);
                assertThat(area.getGeometryType()).endsWith("Polygon");
                assertThat(area.isValid() && MAP.covers(area.getEnvelopeInternal()))
                        .as("%s", area)
                        .isTrue();
                assertThat(JSON.readTree(feature.properties()).isObject()).isTrue();
                assertThat(feature.floor()).isLessThan(feature.ceiling());
            }
        }
    }

    static List<Feature> read(byte[] input, RegionOptions options) {
        RegionSource source = new Part(List.of(new String(input, StandardCharsets.ISO_8859_1).split(SEPARATOR, -1)), 0);
        return RegionFiles.read("fuzzed", reader -> reader.readContent(source), options, SMALL, warning -> {});
    }

    static byte[] joined(byte[]... parts) {
        return Arrays.stream(parts)
                .map(part -> new String(part, StandardCharsets.ISO_8859_1))
                .collect(Collectors.joining(SEPARATOR))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    /** Sound files of each format, for the fuzzer to start from. */
    public static List<byte[]> seeds() {
        byte[] shp =
                Shapefiles.shp(5, Shapefiles.shape(5, Shapefiles.clockwise(0, 900), Shapefiles.anticlockwise(1, 2)));
        String prj = "PROJCS['p',GEOGCS['g',DATUM['d',SPHEROID['s',6378388,297],TOWGS84[1,2,3]],PRIMEM['m',0],"
                + "UNIT['u',0.0174532925199433]],PROJECTION['Mercator'],PARAMETER['Standard_Parallel_1',9],UNIT['m',1]]";
        Stream<String> texts = Stream.of(
                "{'crs':{'properties':{'name':'EPSG:4326'}},'features':[{'id':1,'properties':{'name':'a','lo':1.5,'x':[{}]},"
                        + "'geometry':{'type':'MultiPolygon','coordinates':[[[[179,0],[-179,0],[-179,2],[179,2,0]],[[1,1],[2,1],[2,2]]]]}}]}",
                "{'type':'GeometryCollection','geometries':[{'type':'Polygon','coordinates':[[[10,80],[130,80],[250,70]]]}]}",
                "<?xml version='1.0' encoding='UTF-8'?><kml><Placemark id='a'><name>a&amp;</name><Data name='lo'><value>1</value></Data>"
                        + "<Polygon><outerBoundaryIs><coordinates>0,0,1 2,2 2,0 0,2</coordinates></outerBoundaryIs></Polygon></Placemark></kml>",
                "title\nname;lo;wkt\na;0,5;'SRID=3857;MULTIPOLYGON Z (((0 0 1,900 0 1,900 900 1)),EMPTY)'\nb;GND;POINT (1 1)\n",
                "id,lo,wkt\n1,2,GEOMETRYCOLLECTION (POLYGON ((0 0,9 0,9 9,0 0),(5 1,6 1,6 2)))");
        return Stream.concat(
                        texts.map(RegionFileFixture::bytes),
                        Stream.of(
                                joined(
                                        Shapefiles.shp(5, Shapefiles.shape(5, Shapefiles.clockwise(0, 2))),
                                        Shapefiles.dbf('N', 87, new byte[] {'1'})),
                                joined(
                                        shp,
                                        Shapefiles.names("é"),
                                        Shapefiles.shx(100),
                                        RegionFileFixture.bytes(prj),
                                        RegionFileFixture.bytes("1252"))))
                .toList();
    }
}
