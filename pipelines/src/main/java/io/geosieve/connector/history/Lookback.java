package io.geosieve.connector.history;

import io.geosieve.options.Quantities;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan takes from its stream's history, beside its own records.
 *
 * @param since null unless it starts in the past
 * @param earlier null unless it compares with the past
 */
public record Lookback(
        HistoryPlan history,
        @Nullable Since since,
        @Nullable Shift earlier) implements Serializable {
    /** Milliseconds since 1970, or before the plan's start. */
    public record Since(long time, boolean ago) implements Serializable {
        public long millis(long startMillis) {
            return ago ? startMillis - time : time;
        }
    }

    /** For people. */
    public List<String> describe() {
        List<String> steps = new ArrayList<>();
        if (since != null) {
            steps.add("first read the history since "
                    + (since.ago()
                            ? Quantities.spell(Duration.ofMillis(since.time())) + " ago"
                            : Instant.ofEpochMilli(since.time())));
        }
        if (earlier != null) {
            steps.add("also read the history of " + Quantities.spell(earlier.length()) + " earlier");
        }
        return steps;
    }
}
