package io.geosieve.node.session;

import io.geosieve.model.Heading;
import io.geosieve.model.Reply;
import io.geosieve.model.RowCodec;
import io.geosieve.state.MemoryPool;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The answers that this member is paging out. They are few, and one whose client is gone ends by itself. Thread-safe. */
final class ResultCursors {
    static final int MOST = 32;

    private final Map<String, ResultCursor> open = new ConcurrentHashMap<>();

    /** Starts a query, and returns its first page. The name is for messages. */
    Reply open(Heading heading, String name, ResultCursor.Query query) throws InterruptedException {
        ResultCursor cursor;
        synchronized (this) {
            if (open.size() >= MOST) {
                throw new RefusedException(
                        Reply.Failure.Kind.UNAVAILABLE,
                        "the member is answering " + MOST + " one-time queries. Close those that are not being read");
            }
            cursor = new ResultCursor(heading, MemoryPool.PROCESS.open(name), query);
            cursor.start();
            open.put(cursor.id(), cursor);
        }
        return fetch(cursor.id());
    }

    /** Rows that are at hand. They need no cursor if they fit a page. */
    Reply open(Heading heading, List<List<@Nullable Object>> rows) throws InterruptedException {
        byte[] page = RowCodec.encode(rows);
        return page.length <= ResultCursor.PAGE_BYTES
                ? new Reply.Page(heading, page, null, List.of())
                : open(heading, "a listing", (sink, memory) -> {
                    rows.forEach(sink);
                    return List.of();
                });
    }

    Reply fetch(String id) throws InterruptedException {
        Reply reply = Optional.ofNullable(open.get(id))
                .orElseThrow(ResultCursor::gone)
                .fetch();
        if (!(reply instanceof Reply.Page page) || page.cursor() == null) {
            release(id);
        }
        return reply;
    }

    void renew(String id) {
        Optional.ofNullable(open.get(id)).ifPresent(ResultCursor::renew);
    }

    void release(String id) {
        Optional.ofNullable(open.remove(id)).ifPresent(ResultCursor::close);
    }

    void expire(Duration lease) {
        open.values().stream()
                .filter(cursor -> cursor.isOlderThan(lease))
                .map(ResultCursor::id)
                .forEach(this::release);
    }

    int size() {
        return open.size();
    }
}
