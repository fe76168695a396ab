package io.geosieve.format.regions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.error.InputException;
import io.geosieve.model.Feature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;

/** Writes a region file and reads it back. In text, an apostrophe stands for a double quote. */
abstract class RegionFileFixture {
    static final RegionOptions DEFAULTS = new RegionOptions(null, null, null, 1, LongEdges.UNSTATED, null);
    static final String SQUARE = "[[0,0],[2,0],[2,2],[0,2],[0,0]]";

    @TempDir
    Path folder;

    final List<String> warnings = new ArrayList<>();
    RegionOptions options = DEFAULTS;
    RegionLimits limits = RegionLimits.STANDARD;

    static RegionOptions id(String property) {
        return new RegionOptions(property, null, null, 1, LongEdges.UNSTATED, null);
    }

    static String polygon(String... rings) {
        return "{'type':'Polygon','coordinates':[" + String.join(",", rings) + "]}";
    }

    static String feature(String properties, String geometry) {
        return "{'type':'Feature','properties':{" + properties + "},'geometry':" + geometry + "}";
    }

    static String collection(String... features) {
        return "{'type':'FeatureCollection','features':[" + String.join(",", features) + "]}";
    }

    static byte[] bytes(String text) {
        return text.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    }

    List<Feature> read(String text) {
        return read(bytes(text));
    }

    List<Feature> read(byte[] content) {
        return read(write("regions", content));
    }

    List<Feature> read(Path file) {
        return RegionFiles.read(file, options, limits, warnings::add);
    }

    Path write(String name, byte[] content) {
        try {
            return Files.write(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void assertRefused(byte[] content, String... words) {
        assertThatThrownBy(() -> read(content))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(words)
                .hasMessageNotContaining("\n");
    }

    void assertRefused(String text, String... words) {
        assertRefused(bytes(text), words);
    }

    void assertWarned(String... words) {
        assertThat(warnings).anySatisfy(warning -> assertThat(warning).contains(words));
    }

    static List<String> ids(List<Feature> features) {
        return features.stream().map(Feature::regionId).toList();
    }

    static Geometry geometry(Feature feature) {
        try {
            return new WKBReader().read(feature.wkb());
        } catch (ParseException e) {
            throw new AssertionError(e);
        }
    }

    /** The geometry of the only feature, which must be valid. */
    static Geometry area(List<Feature> features) {
        assertThat(features).hasSize(1);
        assertThat(geometry(features.get(0)).isValid()).isTrue();
        return geometry(features.get(0));
    }

    static boolean covers(Geometry area, double lon, double lat) {
        return area.covers(area.getFactory().createPoint(new Coordinate(lon, lat)));
    }

    static byte[] zip(Map<String, byte[]> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(content);
        }
        return bytes.toByteArray();
    }
}
