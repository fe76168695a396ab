package io.geosieve.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.client.GeoSieve;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The archive {@code long-edges-format-1.zip} is a data-dir that the first release wrote. Each of its layers is the box
 * from longitude 179 to -179: {@code geojson} and {@code kml} without options, and {@code crossing} with
 * {@code cross_antimeridian}.
 */
@Timeout(120)
class StoredLongEdgesTest {
    @TempDir
    Path folder;

    @Test
    void storedLayersKeepTheirSideOfTheGlobeBesideNewOnesFromTheSameFiles() throws Exception {
        StoredFormatTest.unpack("/long-edges-format-1.zip", folder);
        try (Members members = new Members(folder, 1).start();
                GeoSieve geo = members.client().connect()) {
            geo.execute("CREATE LAYER new_kml FROM ?", stored("wide.kml"));
            geo.execute("CREATE LAYER straight FROM ? WITH (straight_edges = TRUE)", stored("wide.geojson"));
            assertThatThrownBy(() -> geo.execute("CREATE LAYER unstated FROM ?", stored("wide.geojson")))
                    .hasMessageContainingAll("cross_antimeridian", "straight_edges");
        }
        try (Members members = new Members(folder, 1).start();
                GeoSieve geo = members.client().connect()) {
            List<String> layers = List.of("geojson", "kml", "straight", "crossing", "new_kml");
            assertThat(layers.stream()
                            .filter(name -> !geo.layer(name).regionsAt(0, 1).isEmpty()))
                    .containsExactly("geojson", "kml", "straight");
            assertThat(layers.stream()
                            .filter(name -> !geo.layer(name).regionsAt(179.5, 1).isEmpty()))
                    .containsExactly("crossing", "new_kml");
        }
    }

    private String stored(String name) throws Exception {
        try (Stream<Path> files = Files.walk(folder.resolve("files"))) {
            return files.filter(file -> file.endsWith(name))
                    .findFirst()
                    .orElseThrow()
                    .toString();
        }
    }
}
