package io.geosieve.format.regions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsAndArchivesTest extends RegionFileFixture {
    private static final String A = feature("'name':'a'", polygon(SQUARE));

    @Test
    void gzipAndZipAreReadInPlace() throws IOException {
        assertThat(ids(read(gzip(bytes(A))))).containsExactly("a");
        assertThat(ids(read(zip(Map.of("../zones.geojson", bytes(A), "notes.csv", new byte[1])))))
                .containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'type':'Polygon','coordinates':[[[0,0],[1,0],[1,1]]]}\n", "POLYGON ((0 0, 1 0, 1 1))\n"})
    void aTruncatedArchiveIsAnError(String line) throws IOException {
        for (byte[] archive : List.of(gzip(bytes(line.repeat(9000))), zip(Map.of("a.json", bytes(line))))) {
            assertRefused(Arrays.copyOf(archive, archive.length - 5), "cut off");
        }
    }

    @Test
    void aZipEntryWithTheWrongChecksumIsAnError() throws IOException {
        byte[] archive = zip(Map.of("a.json", bytes(A)));
        archive[new String(archive, StandardCharsets.ISO_8859_1).indexOf("PK\1\2") + 16] ^= 1;

        assertRefused(archive, "checksum");
    }

    @Test
    void aMissingFileIsNamed() {
        assertThatThrownBy(() -> read(folder.resolve("nowhere.geojson")))
                .hasMessageEndingWith("nowhere.geojson: no such file.");
    }

    @Test
    void eachLimitIsNamedWhenItIsPassed() throws IOException {
        limits = new RegionLimits(5, 12, 3, 10, 200, 10_000);
        assertThat(read(collection(A, A))).hasSize(2);

        assertRefused(polygon(SQUARE, SQUARE), "5 vertices in one feature");
        assertRefused("'POLYGON ((0 0, 1 0, 2 0, 3 0, 3 3, 0 0))'", "5 vertices in one feature");
        assertRefused(collection(A, A, A), "12 vertices in one file");
        assertRefused(feature("", "null").repeat(4), "3 features");
        assertRefused("[".repeat(100_000), "limit", "depth");
        assertRefused("<kml>" + "<Folder>".repeat(100_000), "10 levels");
        assertRefused("GEOMETRYCOLLECTION(".repeat(11).substring(19) + "POINT(1 1" + ")".repeat(11), "limit");
        assertRefused(feature("'name':'" + "x".repeat(100_000) + "'", "null"), "limit", "200");
        assertRefused("<kml><Placemark><name>" + "x".repeat(201), "200 characters");
        assertRefused("name,wkt\n" + "x".repeat(100_000), "200 characters");
        assertRefused(gzip(bytes(A + " ".repeat(10_000))), "10,000 bytes");
        assertRefused(zip(Map.of("a.json", bytes(A + " ".repeat(10_000)))), "10,000 bytes");
    }
}
