package io.geosieve.node.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.geosieve.connection.Connection;
import io.geosieve.connection.Delivery;
import io.geosieve.connection.Result;
import io.geosieve.connection.Script;
import io.geosieve.sql.Statement;
import io.geosieve.sql.Statements;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code POST /api/v1/sql}: runs statements up to the first that fails. */
final class SqlRoute {
    static final int MOST_BYTES = 1 << 20;
    /** Of all rows in one JSON answer, which is held until its status is known. Events have no limit. */
    static final int MOST_ANSWER_CHARS = 4 << 20;

    private final Script script;
    private int room = MOST_ANSWER_CHARS;

    private record Outcome(
            List<ResultColumns.Entry> columns,
            @Nullable String layer,
            List<RawValue> rows,
            boolean truncated,
            String message,
            List<String> warnings) {}

    private SqlRoute(Script script) {
        this.script = script;
    }

    static void answer(Context context, Connection connection, RequestLimiter errands) {
        String body = HttpBodies.read(context, MOST_BYTES);
        List<@Nullable Object> parameters = new ArrayList<>();
        String sql = body.stripLeading().startsWith("{") ? fromJson(body, parameters) : body;
        refuseFiles(sql, parameters);
        SqlRoute route = new SqlRoute(new Script(connection, sql, parameters));
        if (Objects.requireNonNullElse(context.header("Accept"), "").contains("text/event-stream")) {
            EventStream.send(context, errands, route::stream);
        } else {
            route.collect(context);
        }
    }

    /**
     * A script uploads the files that it names, and here those would be the member's own. So it is read first, by the
     * parser that will run it, and none of it runs if a statement has a file.
     */
    private static void refuseFiles(String sql, List<@Nullable Object> parameters) {
        List<Statement> statements = Statements.parse(sql, parameters);
        if (statements.isEmpty()) {
            throw HttpFailure.bad("the body has no statement");
        }
        for (Statement statement : statements) {
            if (statement instanceof Statement.CreateLayer
                    || statement instanceof Statement.CreateTable
                    || (statement instanceof Statement.CreateStream stream && stream.file() != null)) {
                throw HttpFailure.bad(
                        "a statement that names a file cannot run over HTTP, since a member opens no path for a client. Nothing was run. Use geosieve sql --cluster, which uploads the file");
            }
        }
    }

    private static String fromJson(String body, List<@Nullable Object> parameters) {
        try {
            JsonNode request = HttpBodies.JSON
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(body);
            JsonNode values = request.path("parameters");
            if (!request.path("sql").isTextual() || request.size() != (values.isArray() ? 2 : 1)) {
                throw HttpFailure.bad("a JSON body has the text \"sql\", and may have the array \"parameters\"");
            }
            values.forEach(value -> parameters.add(PostedRecords.scalar(value, "a parameter")));
            return request.path("sql").asText();
        } catch (JsonProcessingException e) {
            throw HttpBodies.badJson(e);
        }
    }

    private void stream(EventStream events) throws IOException {
        while (script.hasNext()) {
            try (Result result = script.next()) {
                events.relay(result, true);
            }
        }
        events.event("done", Map.of());
    }

    private void collect(Context context) {
        List<Outcome> results = new ArrayList<>();
        try {
            while (script.hasNext()) {
                try (Result result = script.next()) {
                    results.add(collect(result));
                }
            }
            HttpBodies.reply(context, Map.of("results", results));
        } catch (RuntimeException e) {
            HttpBodies.fail(context, HttpFailure.of(e), Map.of("results", results));
        }
    }

    private Outcome collect(Result result) {
        if (result.isEndless()) {
            throw HttpFailure.bad(
                    "this SELECT is continuous. Ask for it with Accept: text/event-stream, or name it with CREATE QUERY");
        }
        ResultColumns columns = result.heading()
                .map(heading -> ResultColumns.of(heading, false))
                .orElse(new ResultColumns(List.of(), null, false));
        List<RawValue> rows = new ArrayList<>();
        while (true) {
            Delivery next = result.next();
            if (next instanceof Delivery.End end) {
                return new Outcome(columns.columns(), columns.layer(), rows, false, end.message(), end.warnings());
            } else if (next instanceof Delivery.Cells cells && !add(cells, rows)) {
                return new Outcome(
                        columns.columns(),
                        columns.layer(),
                        rows,
                        true,
                        "",
                        List.of("only the first " + rows.size()
                                + " rows are here. Ask for all with Accept: text/event-stream"));
            }
        }
    }

    private boolean add(Delivery.Cells cells, List<RawValue> rows) {
        RowText text = new RowText(cells.heading());
        for (List<@Nullable Object> row : cells.rows()) {
            String json = text.of(row);
            if (json.length() > room) {
                return false;
            }
            room -= json.length();
            rows.add(new RawValue(json));
        }
        return true;
    }
}
