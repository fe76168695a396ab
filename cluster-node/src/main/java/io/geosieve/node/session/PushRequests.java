package io.geosieve.node.session;

import io.geosieve.model.CatalogEntry;
import io.geosieve.model.PushBatch;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.Kind;
import io.geosieve.node.streams.PushIntake;
import io.geosieve.sql.StreamDefinition;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Answers the requests of those who push. Thread-safe. */
final class PushRequests {
    /** How long a look into the catalog holds. One for each request would cost more than the rest of a small push. */
    private static final long LEASE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final CatalogResolver meanings;
    private final PushIntake intake;

    /** By the key of the stream's name. */
    private final Map<String, Known> known = new ConcurrentHashMap<>();

    private record Known(String entryId, PushLines lines, long askedNanos) {}

    PushRequests(CatalogResolver meanings, PushIntake intake) {
        this.meanings = meanings;
        this.intake = intake;
    }

    /** Call it after a stream has left the catalog or changed. When it returns, no member takes pushes by the old entry. */
    static void awaitLeases() {
        for (long began = System.nanoTime(); System.nanoTime() - began <= LEASE_NANOS; ) {
            LockSupport.parkNanos(LEASE_NANOS);
        }
    }

    Reply.Defined define(String name) {
        return current(name).defined();
    }

    Reply push(Request.Push push) {
        PushLines stream = find(push.stream(), push.streamId());
        PushBatch batch = new PushBatch(push.id(), stream.write(push.columns(), push.rows()));
        return explained(intake.push(push.stream(), stream.source(), batch), push.stream(), push.streamId());
    }

    Reply append(Request.Append append) {
        return intake.append(find(append.stream(), append.streamId()).source(), append.batch());
    }

    Reply seal(Request.Seal seal) {
        return intake.seal(seal.stream(), find(seal.stream(), seal.streamId()).source());
    }

    void retain(Set<String> entryIds) {
        known.values().removeIf(stream -> !entryIds.contains(stream.entryId()));
    }

    /** The log of a stream that was just dropped fails as one whose disk is gone. Only the catalog tells which it is. */
    private Reply explained(Reply reply, String name, String streamId) {
        if (reply instanceof Reply.Failure failure && failure.kind() == Reply.Failure.Kind.FAILED) {
            find(name, streamId);
        }
        return reply;
    }

    private PushLines find(String name, String streamId) {
        PushLines stream = current(name);
        stream = stream.source().id().equals(streamId) ? stream : lookUp(name);
        if (!stream.source().id().equals(streamId)) {
            throw new RefusedException(
                    Reply.Failure.Kind.GONE,
                    "the stream " + name
                            + " was dropped or replaced during the push. The new one has none of its records");
        }
        return stream;
    }

    private PushLines current(String name) {
        Known last = known.get(Catalog.key(name));
        return last != null && System.nanoTime() - last.askedNanos() < LEASE_NANOS ? last.lines() : lookUp(name);
    }

    private PushLines lookUp(String name) {
        long asked = System.nanoTime();
        CatalogEntry entry = meanings.require(Kind.STREAM, name);
        Known last = known.get(Catalog.key(name));
        PushLines lines = last != null && last.entryId().equals(entry.id())
                ? last.lines()
                : new PushLines((StreamDefinition) meanings.definition(entry));
        known.put(Catalog.key(name), new Known(entry.id(), lines, asked));
        return lines;
    }
}
