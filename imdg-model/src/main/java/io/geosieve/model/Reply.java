package io.geosieve.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A member's answer to a {@link Request}. */
public sealed interface Reply {
    /** It is done, and there are no rows. */
    record Done(String message, List<String> warnings) implements Reply {
        public static final Done QUIETLY = new Done("", List.of());
    }

    /**
     * What came of a statement.
     *
     * @param statements how many the script has
     * @param following what came of the statements after it, if some were run with it
     */
    record Executed(int statements, Reply outcome, List<Done> following) implements Reply {
        public Executed(int statements, Reply outcome) {
            this(statements, outcome, List.of());
        }
    }

    /**
     * The statement can run once the client has uploaded a file that it names.
     *
     * @param regions whether it holds regions, and so may be part of a Shapefile
     */
    record FileWanted(String name, boolean regions) implements Reply {}

    /**
     * Some rows of an answer, or none if the query has found no more yet.
     *
     * @param rows of {@link RowCodec}
     * @param cursor where to fetch more; null on the last page
     */
    record Page(Heading heading, byte[] rows, @Nullable String cursor, List<String> warnings) implements Reply {}

    /**
     * Where a continuous query's rows are.
     *
     * @param lineage stays when the query is replaced, but not when it is dropped and made again
     * @param generation rises by one each time the query is replaced
     * @param next the end of the plan's log, for a client that begins to follow the query; else the same as {@code first}
     * @param tag marks the query's rows in a shared plan; else 0
     * @param first no entry of the log before this offset has a row of the query
     */
    record Route(
            String query,
            String lineage,
            long generation,
            String plan,
            RowPosition next,
            long tag,
            long first,
            Heading heading)
            implements Reply {}

    /**
     * How a shared plan stands.
     *
     * @param revision rises whenever any query joins or leaves any shared plan
     * @param changed the tags whose queries were replaced or dropped
     */
    record Verified(long revision, long[] changed) implements Reply {}

    /**
     * A stretch of a plan's log.
     *
     * @param first where it begins. That is later than was asked for if retention has deleted entries.
     * @param chunks those of its entries that have a wanted row
     * @param next where it ends. That is earlier than was asked for if the log does not reach so far.
     * @param more whether it was cut short of the log's end
     * @param open whether a writer has opened the log since the cluster started. Until then the log may seem shorter than it is.
     */
    record Chunks(RowPosition first, List<ResultChunk> chunks, RowPosition next, boolean more, boolean open)
            implements Reply {}

    /**
     * A push stream, with the name, type and role of each column. The role is empty where there is none.
     *
     * @param streamId is new when the stream is dropped and made again
     * @param takesAny whether it also takes columns of any other name
     */
    record Defined(
            String streamId, List<String> names, List<String> types, List<String> roles, String zone, boolean takesAny)
            implements Reply {}

    /** It was not done. The message is one line for the user. */
    record Failure(Kind kind, String message) implements Reply {
        /** What the client should make of it. */
        public enum Kind {
            /** The request is wrong. */
            USAGE,
            /** The request is sound, but a file, a broker or the data-dir let it down. */
            FAILED,
            /** This member cannot serve now. Another may, or this one later. */
            UNAVAILABLE,
            /** A push may or may not have been stored. Send it again under the same id. */
            IN_DOUBT,
            /** The cluster is behind. Send it again. */
            BUSY,
            /** The script, cursor or query is not there, or no longer. */
            GONE
        }
    }
}
