package io.geosieve.runtime.jet;

import io.geosieve.error.InputException;
import io.geosieve.error.LastingFailureException;
import io.geosieve.error.QueryMemoryException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the failures of a job that pass from those that last. Jet keeps a failure only as the text of its stack trace. */
public final class Failures {
    /** The packages that only compute. What fails there depends on no disk, broker or other member. */
    private static final Pattern COMPUTING =
            Pattern.compile("io\\.geosieve\\.(data|expr|geo|geometry|operator|stats|track|window)\\..*");

    private static final Pattern OURS = Pattern.compile("(?m)^(?:Caused by: )?io\\.geosieve\\.error\\.\\w+: (.*)$");

    private Failures() {}

    /** How many runs in a row may fail so before it is given up, unless something has changed between them. */
    public static int mostTries(String trace) {
        if (trace.contains(QueryMemoryException.class.getName())) {
            return 1;
        }
        return trace.contains(LastingFailureException.class.getName()) ? 2 : Integer.MAX_VALUE;
    }

    /** One line for users. */
    public static String reason(String trace) {
        Matcher ours = OURS.matcher(trace);
        if (ours.find()) {
            return ours.group(1);
        }
        List<String> causes = trace.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                .toList();
        return causes.get(causes.size() - 1).replaceFirst("^Caused by: ", "");
    }

    /** The failure itself, or a {@link LastingFailureException} around it if it comes from computing. */
    static RuntimeException marked(Throwable failure) {
        boolean computed = !(failure.getCause() instanceof IOException)
                && Arrays.stream(failure.getStackTrace())
                        .map(StackTraceElement::getClassName)
                        .filter(name -> name.startsWith("io.geosieve."))
                        .findFirst()
                        .filter(COMPUTING.asMatchPredicate())
                        .isPresent();
        if (failure instanceof RuntimeException same && (!computed || same instanceof QueryMemoryException)) {
            return same;
        }
        return new LastingFailureException(
                failure instanceof InputException
                        ? String.valueOf(failure.getMessage())
                        : "it cannot get past some of its records (" + failure + "). That is a fault in GeoSieve",
                failure);
    }
}
