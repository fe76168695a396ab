package io.geosieve.sql;

import java.util.stream.Stream;

/** Checks that a SELECT's WINDOW, EMIT and budget fit what it computes. */
final class Emission {
    private Emission() {}

    /** {@code present} is whether it shows each entity's latest record at every step. */
    static void check(Query.Select select, boolean present) {
        Clauses clauses = select.clauses();
        clauses.refuse(
                Clauses.Kind.REALTIME,
                select.distinct()
                        || (select.isGrouped()
                                && (clauses.hasBudget()
                                        || select.results().flatMap(Syntax::all).anyMatch(Lookbacks::isComparison))),
                "EMIT REALTIME is not supported with DISTINCT, EARLIER or a budget. Use EMIT EVERY INTERVAL '1' SECOND");
        clauses.refuse(
                Clauses.Kind.CHANGES, select.having() == null, "EMIT CHANGES needs a HAVING, whose changes it shows");
        clauses.refuse(
                Clauses.Kind.CHANGES,
                select.limit() != null,
                "EMIT CHANGES is not supported with LIMIT, which would hide changes");
        if (select.isGrouped()) {
            return;
        }
        clauses.refuse(
                Clauses.Kind.EVERY,
                !present,
                "EMIT EVERY is not supported without an aggregate. EMIT REALTIME shows each record");
        select.window().filter(window -> window.size() != null).ifPresent(window -> {
            throw window.at().error("a WINDOW is not supported without an aggregate. EMIT REALTIME shows each record");
        });
        if (clauses.hasBudget()) {
            throw select.at().error("a budget needs COUNT, SUM or AVG to estimate");
        }
    }

    /** Whether the SELECT asks for rows as time goes on. */
    static boolean follows(Query.Select select) {
        return select.window().isPresent()
                || Stream.of(Clauses.Kind.REALTIME, Clauses.Kind.EVERY, Clauses.Kind.CHANGES, Clauses.Kind.SINCE)
                        .anyMatch(select.clauses()::has);
    }

    /** The end of a message that tells how to follow a stream. */
    static String advice(String stream, boolean grouped) {
        return ". To follow " + stream + " from now on, add "
                + (grouped ? "[WINDOW INTERVAL '1' MINUTE] or [WINDOW UNBOUNDED] after its name" : "EMIT REALTIME");
    }
}
