package io.geosieve.node.http;

import io.geosieve.format.write.WebFiles;
import io.geosieve.node.config.BaseMap;
import io.geosieve.node.config.WebConfig;
import io.javalin.config.RoutesConfig;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves the console: a fixed set of files from the class path, and its settings. No path of a request names a file. */
final class ConsoleRoutes {
    private static final String FOLDER = "/console/";

    private final Map<String, String> files = new HashMap<>(Map.of("/", "console.html"));

    private record Settings(boolean statements, @Nullable BaseMap baseMap) {}

    ConsoleRoutes() {
        WebFiles.usedBy("console.html").forEach(name -> files.put(FOLDER + name, name));
    }

    Set<String> paths() {
        return files.keySet();
    }

    void addTo(RoutesConfig routes, WebConfig config, Supplier<Backend> backend) {
        files.forEach((path, name) -> routes.get(
                path,
                context -> context.contentType(WebFiles.type(name) + ";charset=utf-8")
                        .result(WebFiles.text(name).getBytes(StandardCharsets.UTF_8))));
        routes.get(
                FOLDER + "settings",
                context -> HttpBodies.reply(
                        context, new Settings(backend.get().connection().isPresent(), config.baseMap())));
    }
}
