package io.geosieve.format.points;

import io.geosieve.format.points.field.Excerpt;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Looks up columns by name, ignoring case, and then spaces and punctuation too. */
final class ColumnNames {
    private static final int LISTED = 40;
    private static final Pattern WORD_BREAK = Pattern.compile(
            "[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})(?=\\p{N})|(?<=\\p{Lu}{2})(?=\\p{Lu}\\p{Ll}{2})");

    private final List<String> names;
    private final boolean paths;
    private final List<List<String>> words;

    /** With {@code paths}, a name such as position.lon also answers to its last part, and the shallowest wins. */
    ColumnNames(List<String> names, boolean paths) {
        this.names = names;
        this.paths = paths;
        words = names.stream()
                .map(name -> words(paths ? name.substring(name.lastIndexOf('.') + 1) : name))
                .toList();
    }

    static List<String> words(String name) {
        return WORD_BREAK
                .splitAsStream(Normalizer.normalize(name, Normalizer.Form.NFKC))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    private String squeezed(int column) {
        return String.join("", words.get(column));
    }

    /** A path with a[0] written as a.0. */
    static String dotted(String path) {
        return path.replaceAll("\\[(\\d+)]", ".$1");
    }

    /** The columns that best fit a name that the user gave. */
    List<Integer> called(String given) {
        String name = paths ? dotted(given) : given;
        String squeezed = String.join("", words(name));
        return first(
                i -> names.get(i).equals(name),
                i -> names.get(i).equalsIgnoreCase(name.strip()),
                i -> !squeezed.isEmpty() && squeezed(i).equals(squeezed));
    }

    /** The columns that have one of these names, or else have one as a word of their name. */
    List<Integer> like(List<String> usual) {
        return first(
                i -> usual.contains(squeezed(i)), i -> words.get(i).stream().anyMatch(usual::contains));
    }

    /** The columns that have one of these names. */
    List<Integer> whole(List<String> usual) {
        return first(i -> usual.contains(squeezed(i)));
    }

    List<Integer> first(IntPredicate... tests) {
        for (IntPredicate test : tests) {
            List<Integer> found =
                    IntStream.range(0, names.size()).filter(test).boxed().toList();
            if (!found.isEmpty()) {
                long top = found.stream().mapToLong(this::depth).min().orElseThrow();
                return found.stream().filter(i -> depth(i) == top).toList();
            }
        }
        return List.of();
    }

    private long depth(int column) {
        return paths ? names.get(column).chars().filter(c -> c == '.').count() : 0;
    }

    String list(List<Integer> columns) {
        String listed = columns.stream()
                .limit(LISTED)
                .map(i -> Excerpt.of(names.get(i)))
                .collect(Collectors.joining(", "));
        return columns.size() > LISTED ? listed + " and " + (columns.size() - LISTED) + " more" : listed;
    }

    String listAll() {
        return list(IntStream.range(0, names.size()).boxed().toList());
    }

    /** The column that a name which fits none was probably meant to be. */
    Optional<String> nearest(String name) {
        String wanted = String.join("", words(name));
        return first(i -> squeezed(i).contains(wanted), i -> isOneSlipApart(squeezed(i), wanted)).stream()
                .findFirst()
                .map(i -> Excerpt.of(names.get(i)));
    }

    private static boolean isOneSlipApart(String a, String b) {
        int shorter = Math.min(a.length(), b.length());
        int same = 0;
        while (same < shorter && a.charAt(same) == b.charAt(same)) {
            same++;
        }
        for (int back = 1; same < shorter && a.charAt(a.length() - back) == b.charAt(b.length() - back); back++) {
            same++;
        }
        return same >= 2 && Math.max(a.length(), b.length()) - same <= 2;
    }
}
