package io.geosieve.node.http;

import io.geosieve.connection.Connection;
import io.geosieve.connection.Producer;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.RowCodec;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code POST /api/v1/streams/NAME}: answers when the records are backed up. Of a malformed body none is sent. */
final class PushRoute {
    static final int MOST_BYTES = 4 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private PushRoute() {}

    static void answer(Context context, Connection connection, RequestLimiter errands) throws IOException {
        String stream = context.pathParam("name");
        PostedRecords records = new PostedRecords(HttpBodies.read(context, MOST_BYTES), columns(connection, stream));
        records.forEach(record -> {});
        Producer producer = new Producer(connection, stream);
        try {
            long accepted = errands.await(
                    () -> {
                        records.forEach(producer::add);
                        producer.flush();
                        return producer.acknowledged();
                    },
                    PATIENCE,
                    () -> {
                        throw new HttpFailure(
                                HttpStatus.SERVICE_UNAVAILABLE,
                                "the stream's queries are behind, and it has not taken the records within "
                                        + PATIENCE.toSeconds() + " s");
                    });
            HttpBodies.reply(context, Map.of("accepted", accepted));
        } catch (HttpFailure e) {
            HttpBodies.fail(context, e, Map.of("accepted", producer.acknowledged()));
        }
    }

    /** None if the stream takes any column, which it tells by one without a name. */
    private static List<String> columns(Connection connection, String stream) {
        List<List<@Nullable Object>> rows = RowCodec.decode(
                connection.ask(new Request.Define(stream), Reply.Page.class).rows());
        return rows.stream().anyMatch(row -> row.get(0) == null)
                ? List.of()
                : rows.stream().map(row -> String.valueOf(row.get(0))).toList();
    }
}
