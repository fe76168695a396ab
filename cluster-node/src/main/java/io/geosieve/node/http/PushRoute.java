package io.geosieve.node.http;

import io.geosieve.connection.RecordBatch;
import io.geosieve.connection.Sender;
import io.geosieve.model.BatchId;
import io.geosieve.model.Reply;
import io.geosieve.model.Reply.Failure.Kind;
import io.geosieve.model.Request;
import io.geosieve.model.Service;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** {@code POST /api/v1/streams/NAME}: stores a body whole or not at all, and answers when it is on the disk. Thread-safe. */
final class PushRoute {
    static final int MOST_BYTES = 4 << 20;

    /** Each has one of the server's threads, of which some must be left for health and all else. */
    private static final int MOST_OPEN = 128;

    private static final String KEY_HEADER = "Idempotency-Key";
    private static final int LONGEST_KEY = 255;

    /** The key that is handed out when a request without one has an unknown outcome. It spells the batch's id. */
    private static final Pattern OWN_KEY = Pattern.compile("geosieve-(\\p{XDigit}{16})-(\\d{1,9})");

    /** JSON objects that have few keys in common make long rows. */
    private static final int MOST_ROW_BYTES = 16 * MOST_BYTES;

    private static final Duration PAUSE = Duration.ofMillis(100);

    private final Duration patience;
    private final AtomicInteger open = new AtomicInteger();

    /** A body takes many times its size until it is stored, so only so many of their bytes are worked on at once. */
    private final Semaphore room = new Semaphore(2 * MOST_BYTES, true);

    /** Requests without a key borrow a sender, so that the log's writer has only a few to remember. */
    private final Deque<Sender> senders = new ConcurrentLinkedDeque<>();

    /** It tries for so long while members fail over. */
    PushRoute(Duration patience) {
        this.patience = patience;
    }

    void answer(Context context, Service member) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            if (open.incrementAndGet() > MOST_OPEN) {
                throw new HttpFailure(
                        HttpStatus.SERVICE_UNAVAILABLE,
                        MOST_OPEN + " pushes are open on this member. Nothing was stored. Try again, or use another");
            }
            String stream = context.pathParam("name");
            // From here on the records can go only to the stream that has the name now.
            Reply defined = member.answer(new Request.Define(stream));
            String body = HttpBodies.read(context, MOST_BYTES);
            if (defined instanceof Reply.Failure failure) {
                throw HttpFailure.of(failure);
            }
            acquire(body.length());
            try {
                push(context, member, stream, (Reply.Defined) defined, body, deadline);
            } finally {
                room.release(body.length());
            }
        } catch (HttpFailure e) {
            HttpBodies.fail(context, e, Map.of("accepted", 0));
        } finally {
            open.decrementAndGet();
        }
    }

    private void push(
            Context context, Service member, String stream, Reply.Defined defined, String body, long deadline) {
        RecordBatch batch = read(body, defined);
        int records = batch.records();
        CRC32C digest = new CRC32C();
        digest.update(body.getBytes(StandardCharsets.UTF_8));
        String key = context.header(KEY_HEADER);
        Sender sender = key == null ? Objects.requireNonNullElseGet(senders.poll(), Sender::new) : null;
        BatchId id = sender != null
                ? sender.next((int) digest.getValue())
                : idOf(Objects.requireNonNull(key), (int) digest.getValue());
        Reply reply = settle(member, batch.take(stream, defined.streamId(), id), deadline);
        if (reply instanceof Reply.Failure failure && failure.kind() == Kind.IN_DOUBT) {
            // The sender is not used again, so that this batch stays its last.
            String again =
                    key != null ? key : "geosieve-" + HexFormat.of().toHexDigits(id.sender()) + "-" + id.sequence();
            String message = "it is unknown whether the records were stored: " + failure.message()
                    + ". Send the same body again with the header " + KEY_HEADER + ": " + again
                    + ", and they count once";
            HttpBodies.fail(
                    context,
                    HttpFailure.of(new Reply.Failure(Kind.IN_DOUBT, message)),
                    Map.of("idempotency_key", again));
            return;
        }
        if (sender != null) {
            senders.push(sender);
        }
        if (reply instanceof Reply.Failure failure) {
            throw failure.kind() == Kind.USAGE || failure.kind() == Kind.GONE
                    ? HttpFailure.of(failure)
                    : new HttpFailure(HttpStatus.SERVICE_UNAVAILABLE, failure.message() + ". Nothing was stored");
        }
        context.contentType("application/json").result("{\"accepted\":" + records + "}\n");
    }

    /** Asks until there is a final reply or the time is up. Once an attempt is in doubt, a refusal no longer means "not stored". */
    private static Reply settle(Service member, Request.Push push, long deadline) {
        boolean doubted = false;
        for (int attempt = 1; ; attempt++) {
            Reply reply = member.answer(push);
            if (!(reply instanceof Reply.Failure failure)
                    || failure.kind() == Kind.GONE
                    || failure.kind() == Kind.USAGE) {
                return reply;
            }
            doubted |= failure.kind() == Kind.IN_DOUBT;
            // There is always a second attempt, since a pause of the process may have used all the time up.
            if (failure.kind() == Kind.FAILED
                    || (attempt > 1 && System.nanoTime() - deadline > 0)
                    || Thread.currentThread().isInterrupted()) {
                return doubted ? new Reply.Failure(Kind.IN_DOUBT, failure.message()) : failure;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private static RecordBatch read(String body, Reply.Defined stream) {
        RecordBatch batch = new RecordBatch();
        new PostedRecords(body, stream.takesAny() ? List.of() : stream.names()).forEach(record -> {
            batch.add(record);
            if (batch.bytes() > MOST_ROW_BYTES || batch.columns() > Short.MAX_VALUE) {
                throw new HttpFailure(
                        HttpStatus.CONTENT_TOO_LARGE, "the records have too many different keys. Send them in parts");
            }
        });
        return batch;
    }

    private static BatchId idOf(String key, int digest) {
        if (key.isBlank() || key.length() > LONGEST_KEY) {
            throw HttpFailure.bad("the " + KEY_HEADER + " must have 1 to " + LONGEST_KEY + " characters");
        }
        Matcher own = OWN_KEY.matcher(key);
        if (own.matches()) {
            return new BatchId(HexFormat.fromHexDigitsToLong(own.group(1)), Integer.parseInt(own.group(2)), digest);
        }
        UUID hash = UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8));
        return new BatchId(hash.getMostSignificantBits() ^ hash.getLeastSignificantBits(), 0, digest);
    }

    private void acquire(int bytes) {
        try {
            if (!room.tryAcquire(bytes, patience.toNanos(), TimeUnit.NANOSECONDS)) {
                throw new HttpFailure(
                        HttpStatus.SERVICE_UNAVAILABLE, "the member is behind with other pushes. Nothing was stored");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw HttpFailure.stopping();
        }
    }
}
