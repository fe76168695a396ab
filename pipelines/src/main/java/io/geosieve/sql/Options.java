package io.geosieve.sql;

import io.geosieve.format.points.field.Excerpt;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The WITH options of a statement, which the definitions read. */
public final class Options {
    /** A row that a message quotes runs to its end, and stays as it is. */
    private static final Pattern FLAG_OR_ROW =
            Pattern.compile("(?s)(?:First at |The row is: ).*|(?<![\\w\"/.-])--(?:region-)?([a-z][a-z-]*)");

    private final Place statement;
    private final Map<String, Given> given = new LinkedHashMap<>();

    private record Given(String value, Place at) {}

    Options(Place statement) {
        this.statement = statement;
    }

    /** A message of code that is shared with the command line, with each flag named as its option. */
    public static String inPlaceOfFlags(String message) {
        return FLAG_OR_ROW
                .matcher(message)
                .replaceAll(found -> found.group(1) == null
                        ? "$0"
                        : "the option " + found.group(1).replace('-', '_'));
    }

    void put(String name, String value, Place at) {
        if (given.put(name, new Given(value, at)) != null) {
            throw at.error("the option " + name + " is given twice");
        }
    }

    /** These options with the values of those. Each keeps its place in its own statement. */
    Options changedBy(Options changes) {
        Options changed = new Options(changes.statement);
        changed.given.putAll(given);
        changed.given.putAll(changes.given);
        return changed;
    }

    Set<String> names() {
        return given.keySet();
    }

    /** As a WITH clause. Every option can be given as a text. */
    String spell() {
        return given.entrySet().stream()
                .map(option -> option.getKey() + " = "
                        + Spelling.literal(option.getValue().value()))
                .collect(Collectors.joining(", ", "WITH (", ")"));
    }

    /** Of the option, or of the statement if it was not given. */
    Place place(String name) {
        Given option = given.get(name);
        return option == null ? statement : option.at();
    }

    Place place() {
        return statement;
    }

    boolean isEmpty() {
        return given.isEmpty();
    }

    void allowOnly(String noun, List<String> names) {
        given.forEach((name, option) -> {
            if (!names.contains(name)) {
                throw option.at()
                        .error("a " + noun + " has no option " + Excerpt.of(name) + "." + Nearest.hint(name, names));
            }
        });
    }

    void refuse(String name, String why) {
        if (given.containsKey(name)) {
            throw place(name).error("the option " + name + " " + why);
        }
    }

    @Nullable
    String text(String name) {
        Given option = given.get(name);
        return option == null ? null : option.value();
    }

    <T> T read(String name, String otherwise, Function<String, T> reading) {
        return place(name).check(() -> reading.apply(Objects.requireNonNullElse(text(name), otherwise)));
    }

    /** In lower case; the first choice is the default. */
    String choice(String name, String... choices) {
        String word = read(name, choices[0], text -> text.toLowerCase(Locale.ROOT));
        if (!List.of(choices).contains(word)) {
            throw place(name).error("the option " + name + " must be " + String.join(" or ", choices));
        }
        return word;
    }

    boolean flag(String name) {
        return choice(name, "false", "true").equals("true");
    }
}
