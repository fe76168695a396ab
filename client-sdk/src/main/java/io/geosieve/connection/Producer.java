package io.geosieve.connection;

import io.geosieve.model.Reply;
import io.geosieve.model.Reply.Failure.Kind;
import io.geosieve.model.Request;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Pushes records into a stream in numbered batches. One is in flight while the next is filled. A batch is sent again under
 * its number until it is acknowledged, and the members drop the repeats. For one thread.
 */
public final class Producer {
    private static final int BATCH_BYTES = 512 << 10;

    private final Connection connection;
    private final String stream;
    private final RecordBatch batch = new RecordBatch();
    private final AtomicLong acknowledged = new AtomicLong();
    private final Sender sender = new Sender();
    private @Nullable String streamId;

    /** Whether the records in hand belong to that stream alone, and not to a later one of its name. */
    private boolean bound;

    private @Nullable Flight flight;

    /** The batch that was given up although it may have been stored. */
    private volatile Request.@Nullable Push doubtful;

    private record Flight(Request.Push push, int records, Runnable firstAttempt) {}

    public Producer(Connection connection, String stream) {
        this.connection = connection;
        this.stream = stream;
    }

    /** Asks for the stream's columns. Until {@link #reset}, records then go to this very stream or are refused. */
    public Reply.Defined define() {
        Reply.Defined defined = connection.ask(new Request.Define(stream), Reply.Defined.class);
        streamId = defined.streamId();
        bound = true;
        return defined;
    }

    /** Adds a record, and sends the batch if that fills it. Its values are what {@link Cells#of} takes. */
    public void add(Map<String, ? extends @Nullable Object> record) {
        batch.add(record);
        if (batch.bytes() >= BATCH_BYTES) {
            launch();
        }
    }

    /** Returns once all that was added is on the cluster's disk. If it throws, call {@link #reset}. */
    public void flush() {
        if (batch.records() > 0) {
            launch();
        }
        land();
    }

    /** Ends a run of records: waits for the batch in flight, and forgets what has not been sent. */
    public void reset() {
        batch.clear();
        try {
            land();
        } catch (RequestException | CancellationException e) {
            // The caller has a failure of its own to report, and this batch is not counted as acknowledged.
        }
        bound = false;
    }

    /** How many records the cluster has taken. Any thread may ask. */
    public long acknowledged() {
        return acknowledged.get();
    }

    /** Whether the batch after the acknowledged ones may have been stored. If the next is the same again, it counts once. */
    public boolean isInDoubt() {
        return doubtful != null;
    }

    private void launch() {
        land();
        int records = batch.records();
        Request.Push push = batch.take(stream, streamId == null ? define().streamId() : streamId, sender.next(0));
        if (doubtful != null
                && doubtful.columns().equals(push.columns())
                && Arrays.equals(doubtful.rows(), push.rows())) {
            push = doubtful;
        } else {
            doubtful = null;
        }
        fly(push, records);
    }

    private void land() {
        Flight landing = flight;
        if (landing == null) {
            return;
        }
        flight = null;
        boolean repeated = doubtful != null;
        doubtful = landing.push();
        try {
            try {
                landing.firstAttempt().run();
            } catch (RequestException e) {
                if (e.kind() != Kind.UNAVAILABLE && e.kind() != Kind.IN_DOUBT) {
                    throw e;
                }
                repeated = true;
                connection.ask(landing.push(), Reply.Done.class);
            }
        } catch (RequestException e) {
            doubtful = repeated && e.kind() != Kind.GONE ? doubtful : null;
            streamId = e.kind() == Kind.GONE ? null : streamId;
            if (e.kind() != Kind.GONE || bound || repeated) {
                throw e;
            }
            // The stream of an earlier run is gone. These records have been nowhere, so they go to its successor.
            Request.Push old = landing.push();
            fly(new Request.Push(stream, define().streamId(), old.id(), old.columns(), old.rows()), landing.records());
            land();
            return;
        }
        doubtful = null;
        bound = true;
        acknowledged.addAndGet(landing.records());
    }

    private void fly(Request.Push push, int records) {
        flight = new Flight(push, records, connection.start(push));
    }
}
