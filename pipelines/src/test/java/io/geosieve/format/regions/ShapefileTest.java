package io.geosieve.format.regions;

import static io.geosieve.format.regions.Shapefiles.anticlockwise;
import static io.geosieve.format.regions.Shapefiles.clockwise;
import static io.geosieve.format.regions.Shapefiles.dbf;
import static io.geosieve.format.regions.Shapefiles.names;
import static io.geosieve.format.regions.Shapefiles.shape;
import static io.geosieve.format.regions.Shapefiles.shp;
import static io.geosieve.format.regions.Shapefiles.shx;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.geosieve.model.Feature;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShapefileTest extends RegionFileFixture {
    private static final byte[] BOX = shape(5, clockwise(0, 2));

    private List<Feature> read(byte[] shp, byte[] dbf) {
        write("zones.dbf", dbf);
        return read(write("zones.shp", shp));
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 15, 25})
    void nestingTellsHolesFromIslandsInAnyOrder(int type) {
        byte[] shape = shape(type, clockwise(4, 5), anticlockwise(2, 8), clockwise(20, 22), clockwise(0, 10));

        assertThat(area(read(shp(type, shape), names("a"))).getArea()).isEqualTo(100 - 36 + 1 + 4);
        assertThat(warnings).isEmpty();
    }

    @Test
    void wrongWindingLosesNeitherShellNorHole() {
        assertThat(area(read(shp(5, shape(5, clockwise(0, 4), clockwise(1, 2), anticlockwise(8, 9))), names("a")))
                        .getArea())
                .isEqualTo(16);
    }

    @Test
    void nullShapesAreNamedAndDeletedRecordsLeftOut() {
        byte[] table = names("gone", "ghost", "a");
        table[65] = '*';

        assertThat(ids(read(shp(5, BOX, shape(5), BOX), table))).containsExactly("a");
        assertWarned("1 feature without a polygon", "ghost");
    }

    @Test
    void theIndexDecidesWhichRecordsCountAndTheirOrder() {
        int record = 8 + BOX.length;
        write("zones.shx", shx(100 + 2 * record, 100 + record));

        List<Feature> features =
                read(shp(5, BOX, shape(5, clockwise(0, 3)), shape(5, clockwise(0, 4))), names("a", "b"));

        assertThat(features).extracting(feature -> geometry(feature).getArea()).containsExactly(16.0, 9.0);
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8,0,UTF-8,龙岗区",
        ",87,UTF-8,Zürich",
        ",87,windows-1252,Café",
        "ANSI 1251,0,windows-1251,Москва",
        "88592,0,ISO-8859-2,Łódź",
        "936,0,GBK,龙岗区",
        ",77,GBK,龙岗区",
        ",101,IBM866,Москва",
        "65001,0,UTF-8,Łódź"
    })
    void namesAreDecodedByCodePageOrLanguageByte(String cpg, int language, String encoding, String name) {
        if (cpg != null) {
            write("zones.CPG", bytes(cpg + "\r\n"));
        }

        assertThat(ids(read(shp(5, BOX), dbf('C', language, name.getBytes(Charset.forName(encoding))))))
                .containsExactly(name);
        assertThat(warnings).isEmpty();
    }

    @Test
    void aGuessedEncodingIsReported() {
        assertThat(ids(read(shp(5, BOX), dbf('C', 0, "Zürich".getBytes(StandardCharsets.ISO_8859_1)))))
                .containsExactly("Zürich");
        assertWarned(".cpg");
        write("zones.cpg", bytes("UTF-8"));
        assertThat(ids(read(shp(5, BOX), dbf('C', 0, "Café".getBytes(StandardCharsets.ISO_8859_1)))))
                .containsExactly("Café");
    }

    @Test
    void aCharacterCutByTheFieldsWidthIsDropped() {
        assertThat(ids(read(shp(5, BOX), names("a龙岗区龙")))).containsExactly("a龙岗区");
        write("zones.cpg", bytes("UTF-8"));
        assertThat(ids(read(shp(5, BOX), names("abcdefghijk龙")))).containsExactly("abcdefghijk");
    }

    @ParameterizedTest
    @CsvSource({"N,'  12.000000',12", "F,1.5e+002,150", "D,20200229,2020-02-29", "L,T,true", "C,007,007"})
    void fieldsKeepTheirMeaning(char type, String stored, String id) {
        assertThat(ids(read(shp(5, BOX), dbf(type, 0, bytes(stored))))).containsExactly(id);
    }

    @Test
    void aZippedShapefileIsFoundInItsFolderAndProjected() throws IOException {
        byte[] prj = bytes("PROJCS['WGS_1984_Web_Mercator_Auxiliary_Sphere']");
        byte[] archive = zip(Map.of(
                "data/Zones.SHP",
                shp(5, shape(5, clockwise(0, 111319.49079327357))),
                "data/Zones.dbf",
                names("a"),
                "data/zones.prj",
                prj,
                "__MACOSX/data/._Zones.SHP",
                new byte[1],
                "readme.txt",
                new byte[1]));

        assertThat(area(read(archive)).getEnvelopeInternal().getMaxX()).isCloseTo(1, within(1e-12));
    }

    @Test
    void itsFolderOrAnyOfItsPartsNamesTheShapefile() {
        read(shp(5, BOX), names("a"));

        assertThat(ids(read(folder))).containsExactly("a");
        assertThat(ids(read(folder.resolve("zones.dbf")))).containsExactly("a");
    }

    @Test
    void incompleteShapefilesAreRefused() throws IOException {
        byte[] two = shp(5, BOX, BOX);
        assertRefused(two, ".dbf file is missing");
        assertRefused(zip(Map.of("a.shp", two, "b.shp", two)), "a.shp, b.shp");
        assertRefused(zip(Map.of("a.shp", two, "a.dbf", names("a"))), "2 shapes", "1 records");
        assertRefused(
                zip(Map.of("a.shp", Arrays.copyOf(two, 108 + BOX.length), "a.dbf", names("a"))),
                ".shp file ends too early");
        assertRefused(
                zip(Map.of("a.shp", two, "a.dbf", Arrays.copyOf(names("a", "b"), 80))), ".dbf file ends too early");
        assertRefused(zip(Map.of("a.shp", shp(1), "a.dbf", names())), "points or lines");
    }
}
