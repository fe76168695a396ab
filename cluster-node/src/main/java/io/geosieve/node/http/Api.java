package io.geosieve.node.http;

import io.geosieve.connection.Connection;
import io.geosieve.connection.Result;
import io.geosieve.connection.Start;
import io.geosieve.format.write.LayerJson;
import io.geosieve.model.Feature;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;

/** The routes under {@code /api/v1}. */
final class Api {
    private static final int USUAL_NAMES = 100;

    private final Supplier<Backend> backend;
    private final RequestLimiter errands;
    private final PushRoute pushes = new PushRoute(Duration.ofSeconds(30));

    private record Names(int total, List<String> queries) {}

    Api(Supplier<Backend> backend, RequestLimiter errands) {
        this.backend = backend;
        this.errands = errands;
    }

    void addTo(RoutesConfig routes) {
        routes.get(
                "/api/v1/status",
                context -> HttpBodies.reply(context, backend.get().status()));
        routes.get("/api/v1/layers/{name}", context -> errands.run(() -> layer(context)));
        routes.get("/api/v1/queries", this::queries);
        routes.get(
                "/api/v1/queries/{name}",
                context -> HttpBodies.reply(context, backend.get().query(context.pathParam("name"))));
        routes.get("/api/v1/queries/{name}/rows", context -> errands.run(() -> rows(context)));
        routes.post("/api/v1/sql", context -> errands.run(() -> SqlRoute.answer(context, connection(), errands)));
        routes.post(
                "/api/v1/streams/{name}",
                context -> pushes.answer(context, backend.get().service().orElseThrow(Api::noCatalog)));
    }

    private void layer(Context context) throws IOException {
        List<Feature> features = backend.get().layer(context.pathParam("name"));
        Writer out = new OutputStreamWriter(
                context.contentType("application/geo+json").outputStream(), StandardCharsets.UTF_8);
        LayerJson.write(out, features);
    }

    private void queries(Context context) {
        String part =
                Objects.requireNonNullElse(context.queryParam("contains"), "").toLowerCase(Locale.ROOT);
        String limit = Objects.requireNonNullElse(context.queryParam("limit"), Integer.toString(USUAL_NAMES));
        if (!limit.matches("\\d{1,9}")) {
            throw HttpFailure.bad("limit must be a whole number");
        }
        List<String> names = backend.get().queries().stream()
                .filter(name -> name.contains(part))
                .toList();
        HttpBodies.reply(
                context, new Names(names.size(), names.subList(0, Math.min(names.size(), Integer.parseInt(limit)))));
    }

    private void rows(Context context) {
        try (Result rows = backend.get().follow(context.pathParam("name"), start(context))) {
            EventStream.send(context, errands, events -> events.relay(rows, false));
        }
    }

    /** A client that comes back repeats its first request with the header added, so the header counts first. */
    private static Start start(Context context) {
        String fromStart = Objects.requireNonNullElse(context.queryParam("from_start"), "false");
        Start fixed = switch (fromStart) {
            case "false" -> Start.Fixed.NOW;
            case "true" -> Start.Fixed.OLDEST;
            case "recent" -> Start.Fixed.RECENT;
            default -> throw HttpFailure.bad("from_start must be true, false or recent");
        };
        String last = context.header("Last-Event-ID");
        return last == null || last.isEmpty() ? fixed : new Start.After(last);
    }

    private Connection connection() {
        return backend.get().connection().orElseThrow(Api::noCatalog);
    }

    private static HttpFailure noCatalog() {
        return new HttpFailure(
                HttpStatus.NOT_IMPLEMENTED, "the demo has no catalog. Start geosieve node for statements and streams");
    }
}
