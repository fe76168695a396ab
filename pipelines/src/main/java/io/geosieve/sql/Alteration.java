package io.geosieve.sql;

import java.util.List;

/** Applies an ALTER to the CREATE statement that the catalog holds, so that the catalog needs no second form of an entry. */
public final class Alteration {
    /** They are part of the plan of each query that reads the stream. */
    private static final List<String> IN_PLANS = List.of("lateness", "idle", "start", "log_retention", "log_size");

    private Alteration() {}

    /**
     * The statement that would have made the stream as it is to be. It throws unless the new values are right, and leave
     * the stored records and the running queries as they are.
     *
     * @param queries the names of those that read the stream, or an empty text
     */
    public static Statement.CreateStream of(Statement.CreateStream create, Statement.Alter alter, String queries) {
        Options changes = alter.options();
        changes.allowOnly("stream", StreamDefinition.OPTIONS);
        if (create.file() != null) {
            throw changes.place()
                    .error("the stream " + create.name()
                            + " is a file. To read it otherwise, use CREATE OR REPLACE STREAM");
        }
        for (String option : changes.names()) {
            if (!option.equals("retention") && !IN_PLANS.contains(option)) {
                changes.refuse(
                        option,
                        "cannot be altered, since the stream's records are stored and read by it. Those that can are retention, "
                                + String.join(", ", IN_PLANS));
            } else if (IN_PLANS.contains(option) && !queries.isEmpty()) {
                changes.refuse(option, "cannot change under the running query " + queries + ". Drop that first");
            }
        }
        Options all = create.options().changedBy(changes);
        String head = Statements.head(create);
        Statement.CreateStream altered = new Statement.CreateStream(
                head + (create.options().names().isEmpty() ? " " : "") + all.spell(),
                create.name(),
                create.orReplace(),
                null,
                create.kafka(),
                all);
        // Checked here, where an error still has its place in the ALTER.
        StreamDefinition.of(altered, create.name(), null);
        return altered;
    }
}
