package io.geosieve.connector.push;

import io.geosieve.model.PushBatch;
import io.geosieve.model.Reply;
import io.geosieve.model.Reply.Failure.Kind;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Lets the batches that arrive during one sync share the next. The writing is done on a borrowed thread, so that a disk
 * that hangs keeps no sender for ever. Thread-safe.
 */
public final class GroupCommit {
    /** Readers take what one sync wrote whole, so only a single batch may make it larger. */
    private static final int GROUP_BYTES = 2 << 20;

    private final Function<List<PushBatch>, List<Reply>> writer;
    private final Executor threads;
    private final Deque<Waiting> queue = new ArrayDeque<>();
    private boolean writing;

    private record Waiting(PushBatch batch, CompletableFuture<Reply> reply) {}

    /** The writer is given a group, and returns a reply for each of its batches. */
    public GroupCommit(Function<List<PushBatch>, List<Reply>> writer, Executor threads) {
        this.writer = writer;
        this.threads = threads;
    }

    /** Returns the writer's reply. If that takes too long, the batch is either withdrawn or in doubt. */
    public Reply append(PushBatch batch, Duration patience) {
        Waiting waiting = new Waiting(batch, new CompletableFuture<>());
        synchronized (queue) {
            if (!writing) {
                threads.execute(this::write);
                writing = true;
            }
            queue.add(waiting);
        }
        String why = "the data-dir has not answered for " + patience.toSeconds() + " s. Check its disk or mount";
        try {
            return waiting.reply().get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            why = "the member is stopping";
        } catch (ExecutionException | TimeoutException e) {
            // Whether the batch is still in the queue tells the outcome.
        }
        synchronized (queue) {
            return waiting.reply()
                    .getNow(new Reply.Failure(queue.remove(waiting) ? Kind.UNAVAILABLE : Kind.IN_DOUBT, why));
        }
    }

    private void write() {
        for (List<Waiting> group = nextGroup(); !group.isEmpty(); group = nextGroup()) {
            try {
                List<Reply> replies =
                        writer.apply(group.stream().map(Waiting::batch).toList());
                for (int i = 0; i < group.size(); i++) {
                    group.get(i).reply().complete(replies.get(i));
                }
            } catch (RuntimeException | Error e) {
                Reply failure = new Reply.Failure(Kind.IN_DOUBT, "internal error: " + e);
                group.forEach(waiting -> waiting.reply().complete(failure));
            }
        }
    }

    private List<Waiting> nextGroup() {
        List<Waiting> group = new ArrayList<>();
        synchronized (queue) {
            for (long bytes = 0; bytes < GROUP_BYTES && !queue.isEmpty(); group.add(queue.remove())) {
                for (PushBatch.Entry entry : queue.element().batch().entries()) {
                    bytes += entry.bytes().length;
                }
            }
            writing = !group.isEmpty();
        }
        return group;
    }
}
