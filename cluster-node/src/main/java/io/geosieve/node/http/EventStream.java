package io.geosieve.node.http;

import io.geosieve.connection.Delivery;
import io.geosieve.connection.Result;
import io.geosieve.model.Heading;
import io.javalin.http.Context;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;

/**
 * Server-sent events to one client. The next rows are asked for only when the last are written, so a slow client holds
 * one delivery, and is told of a gap like any follower. One that reads nothing is cut off by the server's idle timeout.
 */
final class EventStream {
    /** A comment this often keeps proxies from closing the stream, and shows soon that the client has gone. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(2);

    private final RequestLimiter errands;
    private final Writer out;

    /** What is sent. */
    interface Content {
        void writeTo(EventStream events) throws IOException;
    }

    private EventStream(Context context, RequestLimiter errands) throws IOException {
        this.errands = errands;
        context.contentType("text/event-stream;charset=utf-8").header("X-Accel-Buffering", "no");
        out = new BufferedWriter(new OutputStreamWriter(context.res().getOutputStream(), StandardCharsets.UTF_8));
    }

    /** Returns when the content ends, fails, or has no reader. The status is 200 by then, so a failure is an event. */
    static void send(Context context, RequestLimiter errands, Content content) {
        try {
            EventStream events = new EventStream(context, errands);
            events.beat();
            try {
                content.writeTo(events);
            } catch (RuntimeException e) {
                HttpFailure failure = HttpFailure.of(e);
                events.event(
                        "failure",
                        Map.of(
                                "error",
                                failure.text(),
                                "status",
                                failure.status().getCode()));
            }
        } catch (IOException e) {
            System.getLogger(EventStream.class.getName()).log(System.Logger.Level.DEBUG, "a reader of events has gone");
        }
    }

    /**
     * Sends a result to its end, and its columns when they change. The rows of a statement also begin with their columns, and
     * those of a named query have ids.
     */
    void relay(Result result, boolean ofStatement) throws IOException {
        Heading heading = result.heading().orElse(null);
        RowText rows = heading == null ? null : new RowText(heading);
        if (ofStatement && heading != null) {
            event("columns", ResultColumns.of(heading, result.isEndless()));
        }
        if (result.start().isPresent()) {
            // An id without data is no event, but a client that loses the stream before its first row goes on from it.
            out.append("id: ").append(result.start().get()).append("\n\n").flush();
        }
        while (true) {
            Delivery next = await(result::next);
            if (next instanceof Delivery.Cells cells) {
                if (rows == null || !cells.heading().equals(heading)) {
                    heading = cells.heading();
                    rows = new RowText(heading);
                    event("columns", ResultColumns.of(heading, result.isEndless()));
                }
                IntFunction<String> ids = ofStatement ? null : cells.positions();
                for (int row = 0; row < cells.rows().size(); row++) {
                    if (ids != null) {
                        out.append("id: ").append(ids.apply(row)).append('\n');
                    }
                    out.append("data: ").append(rows.of(cells.rows().get(row))).append("\n\n");
                }
                out.flush();
            } else if (next instanceof Delivery.Missed missed) {
                event("gap", Map.of("message", missed.message()));
            } else {
                event("end", next);
                return;
            }
        }
    }

    <T> T await(Callable<T> step) throws IOException {
        return errands.await(step, HEARTBEAT, this::beat);
    }

    void event(String name, Object data) throws IOException {
        out.append("event: ")
                .append(name)
                .append("\ndata: ")
                .append(HttpBodies.json(data))
                .append("\n\n")
                .flush();
    }

    private void beat() throws IOException {
        out.append(":\n\n").flush();
    }
}
