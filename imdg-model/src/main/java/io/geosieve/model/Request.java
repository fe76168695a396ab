package io.geosieve.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a client asks of a member. It is answered with a {@link Reply}, which may always be a {@link Reply.Failure}. */
public sealed interface Request {
    /**
     * Runs one statement of a script, and is answered with {@link Reply.Executed}.
     *
     * @param script an id that the client has drawn at random
     * @param sql null for the text that this member was sent before under that id
     * @param parameters one row of {@link RowCodec}
     * @param index of the statement, from 0
     * @param upload the name of the file or folder that was uploaded for it
     * @param repeated whether an earlier attempt may have taken effect
     */
    record Execute(
            String script,
            @Nullable String sql,
            byte[] parameters,
            int index,
            @Nullable String upload,
            boolean repeated)
            implements Request {}

    /**
     * A piece of a file that a statement needs. Sending it again does no harm.
     *
     * @param path relative, with {@code /} between names
     */
    record Upload(String script, int index, String path, long offset, byte[] bytes) implements Request {}

    /** Asks the member that runs a one-time query for its next {@link Reply.Page}. */
    record Fetch(String cursor) implements Request {}

    /** Tells that the client of some cursors or unnamed queries is still there. */
    record Renew(List<String> ids) implements Request {}

    /** Ends some cursors or unnamed queries. */
    record Release(List<String> ids) implements Request {}

    /**
     * Asks for a query's {@link Reply.Route}.
     *
     * @param again whether it was there before, so that a failure need not list the names that there are
     */
    record Follow(String query, boolean again) implements Request {
        public Follow(String query) {
            this(query, false);
        }
    }

    /**
     * Asks for the {@link Reply.Chunks} of a plan's log from an offset on.
     *
     * @param tags those of the wanted queries of a shared plan, sorted; none for all rows
     */
    record Read(String plan, long offset, long[] tags) implements Request {}

    /** Asks whether these queries of a shared plan are as they were, and is answered with {@link Reply.Verified}. */
    record Verify(String plan, long[] tags, long[] generations) implements Request {}

    /**
     * Records for a push stream. It is answered when they are on the disk, and a failure has stored none of them unless it is
     * {@link Reply.Failure.Kind#IN_DOUBT}.
     *
     * @param streamId from {@link Reply.Defined}. No later stream of the name takes the records.
     * @param rows of {@link RowCodec}; a row may lack cells at its end
     */
    record Push(String stream, String streamId, BatchId id, List<String> columns, byte[] rows) implements Request {}

    /** From member to member: a {@link Push} that is ready for the stream's log. */
    record Append(String stream, String streamId, PushBatch batch) implements Request {}

    /** From member to member: asks the writer of a stream's log to begin a new segment, so that the others can be rewritten. */
    record Seal(String stream, String streamId) implements Request {}

    /** Asks what a push stream is, and is answered with {@link Reply.Defined}. */
    record Define(String stream) implements Request {}

    /**
     * Asks for a {@link Reply.Page} of the regions at a point.
     *
     * @param altitude NaN for any
     */
    record Locate(String layer, double lon, double lat, double altitude) implements Request {}

    /** Asks for a {@link Reply.Page} on the members, the controller and the queries. Its warnings are the problems. */
    record Status() implements Request {}

    /** Saves all state and stops every member. */
    record Stop() implements Request {}

    /** From member to member: stop now, all is saved. */
    record Halt() implements Request {}

    /**
     * From member to member: is your data-dir in order?
     *
     * @param token if given, the name of a file that the asking member has just written to its own
     */
    record Probe(@Nullable String token) implements Request {}
}
