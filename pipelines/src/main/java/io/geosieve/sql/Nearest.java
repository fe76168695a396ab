package io.geosieve.sql;

import io.geosieve.format.points.field.Excerpt;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Tells which valid name was probably meant. */
final class Nearest {
    private static final int LISTED = 30;
    private static final int LONGEST = 100;

    private Nearest() {}

    /** A sentence with the nearest name, else one that lists them, with a space before it. */
    static String hint(String given, Collection<String> valid) {
        Optional<String> nearest = of(given, valid);
        if (nearest.isPresent()) {
            return " Did you mean " + nearest.get() + "?";
        }
        return valid.isEmpty()
                ? ""
                : " Known are " + valid.stream().limit(LISTED).map(Excerpt::of).collect(Collectors.joining(", "))
                        + (valid.size() > LISTED ? " and more." : ".");
    }

    static Optional<String> of(String given, Collection<String> valid) {
        String wanted = fold(given);
        return valid.stream()
                .filter(name -> isTypo(wanted, fold(name))
                        || (wanted.length() > 3 && fold(name).contains(wanted)))
                .min(Comparator.comparingInt(name -> distance(wanted, fold(name))));
    }

    /** A word with another first letter is seldom a slip: SIN is no MIN, and alt no lat. */
    private static boolean isTypo(String given, String name) {
        return given.regionMatches(0, name, 0, 1) && distance(given, name) <= Math.max(1, (given.length() + 1) / 3);
    }

    private static String fold(String name) {
        return name.substring(0, Math.min(LONGEST, name.length())).toLowerCase(Locale.ROOT);
    }

    /** The fewest insertions, deletions, changes and swaps of neighbours. */
    private static int distance(String a, String b) {
        int[][] steps = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                steps[i][j] = i == 0 || j == 0
                        ? i + j
                        : Math.min(
                                Math.min(steps[i - 1][j], steps[i][j - 1]) + 1,
                                steps[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    steps[i][j] = Math.min(steps[i][j], steps[i - 2][j - 2] + 1);
                }
            }
        }
        return steps[a.length()][b.length()];
    }
}
