package io.geosieve.format.regions;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Finds the region file among those of an archive or a folder. */
final class LayerChoice {
    /** Later groups count only if earlier ones are absent: a CSV or JSON file beside a Shapefile is its metadata. */
    private static final List<List<String>> ENDINGS = List.of(
            List.of("/doc.kml"),
            List.of(".shp", ".geojson", ".kml"),
            List.of(".geojsonl", ".geojsons", ".json", ".jsonl", ".ndjson"),
            List.of(".csv", ".tsv", ".wkt"),
            List.of(".txt"));

    private static final int MOST_LISTED = 20;

    private LayerChoice() {}

    static String among(List<String> names) {
        for (List<String> endings : ENDINGS) {
            List<String> layers = names.stream()
                    .filter(name -> isLayer(name, endings))
                    .sorted()
                    .toList();
            if (layers.size() == 1) {
                return layers.get(0);
            }
            if (layers.size() > 1) {
                throw new BadRegions("it holds " + layers.size() + " region files: "
                        + layers.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
                        + ". Give the one to read, unpacked, to --regions.");
            }
        }
        throw new BadRegions("it holds no Shapefile, GeoJSON, KML or CSV file.");
    }

    /** macOS adds a hidden twin of each file to an archive. */
    private static boolean isLayer(String name, List<String> endings) {
        String path = "/" + name.toLowerCase(Locale.ROOT).replace('\\', '/');
        return !path.contains("/._") && endings.stream().anyMatch(path::endsWith);
    }
}
