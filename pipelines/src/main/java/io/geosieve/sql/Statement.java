package io.geosieve.sql;

import io.geosieve.connector.stream.KafkaTopic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement whose syntax is right. Names of layers, tables, streams, views and queries are in lower case. */
public sealed interface Statement {
    /** The statement alone, without a semicolon and with its parameters as literals. Parsing it gives the same again. */
    String text();

    record CreateLayer(String text, String name, boolean orReplace, String file, Options options)
            implements Statement {}

    record CreateTable(String text, String name, boolean orReplace, String file, Options options)
            implements Statement {}

    /** A statement that makes the contents of a layer or a table from the rows of a query. */
    sealed interface Write extends Statement {
        String name();

        Select select();
    }

    /** CREATE LAYER or TABLE ... AS. */
    record CreateAs(String text, String name, boolean layer, boolean orReplace, Options options, Select select)
            implements Write {}

    /**
     * INSERT, UPDATE or DELETE. The query of the last two gives the number of each row that is meant, and then its new values.
     *
     * @param columns those that get values; none for a DELETE, and for an INSERT of all
     */
    record Modify(String text, Verb verb, String name, List<String> columns, Select select) implements Write {
        public enum Verb {
            INSERT,
            UPDATE,
            DELETE
        }
    }

    /** With neither a file nor a topic, clients push to the stream. */
    record CreateStream(
            String text,
            String name,
            boolean orReplace,
            @Nullable String file,
            @Nullable KafkaTopic kafka,
            Options options)
            implements Statement {}

    /** {@code columns} are new names for the first columns of its query. */
    record CreateView(
            String text, String name, boolean orReplace, boolean ifNotExists, List<String> columns, Select select)
            implements Statement {}

    record CreateQuery(
            String text,
            String name,
            boolean orReplace,
            @Nullable KafkaTopic into,
            Options options,
            Select select) implements Statement {}

    /** What it says is for the {@link Planner}. */
    final class Select implements Statement {
        private final String text;
        private final Query query;

        Select(String text, Query query) {
            this.text = text;
            this.query = query;
        }

        @Override
        public String text() {
            return text;
        }

        /** The names of the streams, layers, tables and views that its text reads. */
        public List<String> uses() {
            return query.uses().distinct().toList();
        }

        Query query() {
            return query;
        }
    }

    /** Only {@link What#REJECTS} has a name. */
    record Show(String text, What what, @Nullable String name) implements Statement {
        public enum What {
            LAYERS,
            TABLES,
            STREAMS,
            VIEWS,
            QUERIES,
            HISTORY,
            REJECTS
        }
    }

    record Describe(String text, String name) implements Statement {}

    /** With {@code analyze}, the query is run, and what each node has cost is shown. */
    record Explain(String text, Select select, boolean analyze) implements Statement {}

    /** ALTER ... SET, which gives options of a CREATE statement new values. */
    record Alter(String text, Kind kind, String name, Options options) implements Statement {}

    record Drop(String text, Kind kind, String name, boolean ifExists, boolean withHistory) implements Statement {}

    /** What a name stands for. */
    enum Kind {
        LAYER,
        TABLE,
        STREAM,
        VIEW,
        QUERY
    }
}
