package io.geosieve.sql;

import io.geosieve.error.UsageException;
import io.geosieve.format.write.SafeText;
import java.util.function.Supplier;

/**
 * Where something stands in a script.
 *
 * @param line from 1
 * @param column from 1
 * @param offset in code points from the script's start
 * @param mark if a parameter's value stands here: which of the script's {@code ?} or {@code $n} it replaces, from 0
 */
record Place(int line, int column, int offset, int mark) {
    static final int NO_MARK = -1;

    /** Of a query that a command has built. */
    static final Place NOWHERE = new Place(0, 0, 0, NO_MARK);

    UsageException error(String message) {
        return line == 0
                ? new UsageException(message)
                : new UsageException("line " + line + ", column " + column + ": " + SafeText.forTerminal(message));
    }

    /** Runs code that is shared with the command line. Its complaints get this place, and name options in place of flags. */
    <T> T check(Supplier<T> work) {
        try {
            return work.get();
        } catch (UsageException e) {
            throw line == 0 ? e : error(Options.inPlaceOfFlags(String.valueOf(e.getMessage())));
        }
    }
}
