package io.geosieve.operator.aggregate;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Why a row is exact, has no bounds, misses its budget, or may not be the last word. */
public enum Note {
    EXACT,
    FEW_SAMPLES,
    BUDGET_MISSED,
    SKIPPED_UNREAD,
    FROM_ESTIMATES,
    PROVISIONAL,
    LAYER_CHANGED;

    /** As users see them: in lower case, joined by bars. */
    public static String join(Set<Note> notes) {
        return notes.stream()
                .sorted()
                .map(note -> note.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining("|"));
    }
}
