package io.geosieve.node.session;

import io.geosieve.model.CatalogEntry;
import io.geosieve.model.PushBatch;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.node.catalog.Kind;
import io.geosieve.node.streams.PushIntake;
import io.geosieve.sql.StreamDefinition;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Answers the requests of those who push. Thread-safe. */
final class PushRequests {
    private final CatalogResolver meanings;
    private final PushIntake intake;

    /** By the id of the catalog's entry. */
    private final Map<String, PushLines> known = new ConcurrentHashMap<>();

    PushRequests(CatalogResolver meanings, PushIntake intake) {
        this.meanings = meanings;
        this.intake = intake;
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
        known.keySet().retainAll(entryIds);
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
        if (!stream.source().id().equals(streamId)) {
            throw new RefusedException(
                    Reply.Failure.Kind.GONE,
                    "the stream " + name
                            + " was dropped or replaced during the push. The new one has none of its records");
        }
        return stream;
    }

    private PushLines current(String name) {
        CatalogEntry entry = meanings.require(Kind.STREAM, name);
        return known.computeIfAbsent(entry.id(), id -> new PushLines((StreamDefinition) meanings.definition(entry)));
    }
}
