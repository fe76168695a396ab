package io.geosieve.format.write;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files of the module {@code web} and of the libraries that they use, by their bare names. */
public final class WebFiles {
    /** How one module names another. */
    static final Pattern IMPORT = Pattern.compile("(?<=from \")\\./([\\w-]+\\.js)(?=\")");
    /** How a page names a file. */
    static final Pattern LINK = Pattern.compile("(?<=(?:src|href)=\")console/([\\w.-]+)(?=\")");

    private static final String LEAFLET = "/META-INF/resources/webjars/leaflet/1.9.4/";
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
    private static final Map<String, String> LIBRARIES = Map.of(
            "leaflet.js",
            LEAFLET + "dist/leaflet.js",
            "leaflet.css",
            LEAFLET + "dist/leaflet.css",
            "leaflet.txt",
            LEAFLET + "LICENSE",
            "uplot.js",
            UPLOT + "dist/uPlot.iife.min.js",
            "uplot.css",
            UPLOT + "dist/uPlot.min.css",
            "uplot.txt",
            UPLOT + "LICENSE");
    private static final Map<String, String> TYPES =
            Map.of("js", "text/javascript", "css", "text/css", "html", "text/html", "svg", "image/svg+xml");

    private WebFiles() {}

    public static String text(String name) {
        try (InputStream in =
                WebFiles.class.getResourceAsStream(LIBRARIES.getOrDefault(name, "/io/geosieve/web/" + name))) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The media type. */
    public static String type(String name) {
        return Objects.requireNonNull(TYPES.get(name.substring(name.lastIndexOf('.') + 1)), name);
    }

    /** The files that a page links or a module imports, and all that those import. */
    public static Set<String> usedBy(String name) {
        Set<String> found = new TreeSet<>();
        collect(name, found);
        return found;
    }

    private static void collect(String name, Set<String> found) {
        if (LIBRARIES.containsKey(name)) {
            return;
        }
        for (Matcher use = (name.endsWith(".html") ? LINK : IMPORT).matcher(text(name)); use.find(); ) {
            if (found.add(use.group(1))) {
                collect(use.group(1), found);
            }
        }
    }
}
