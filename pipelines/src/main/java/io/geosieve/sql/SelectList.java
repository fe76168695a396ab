package io.geosieve.sql;

import io.geosieve.error.UsageException;
import io.geosieve.format.points.field.Excerpt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Expands the stars of a SELECT, and gives each item a name of its own. */
final class SelectList {
    private static final int MOST_COLUMNS = 2000;

    /** {@code fallback} is the name to take if another column has this one; null if the user chose the name. */
    record Item(Syntax value, String name, @Nullable String fallback) {}

    private SelectList() {}

    /** {@code reserved} are the lower-case names of the columns that the result adds by itself. */
    static List<Item> of(Query.Select query, Scope scope, Set<String> reserved) {
        List<Item> items = new ArrayList<>();
        for (Query.Item item : query.items()) {
            if (item.value() instanceof Syntax.Star star) {
                scope.expand(star)
                        .forEach(name -> items.add(new Item(
                                name, name.last(), String.join("_", name.path()).replace("#", "t"))));
            } else if (item.alias() != null) {
                items.add(new Item(item.value(), item.alias(), null));
            } else if (!isWindowBound(item.value(), reserved)) {
                items.add(unnamed(item));
            }
            if (items.size() > MOST_COLUMNS) {
                throw item.value().at().error("a result has at most " + MOST_COLUMNS + " columns");
            }
        }
        Map<String, Long> uses =
                items.stream().collect(Collectors.groupingBy(item -> fold(item.name()), Collectors.counting()));
        Set<String> taken = new HashSet<>(reserved);
        items.stream().filter(item -> item.fallback() == null).forEach(item -> claim(item, taken));
        items.replaceAll(item -> {
            if (item.fallback() == null) {
                return item;
            }
            // Of two columns the first keeps its name, but of two sums neither is "the" sum.
            boolean clashes = taken.contains(fold(item.name()))
                    || (!(item.value() instanceof Syntax.Name) && uses.getOrDefault(fold(item.name()), 0L) > 1);
            String name = clashes ? item.fallback() : item.name();
            for (int number = 2; !(item.value() instanceof Syntax.Name) && taken.contains(fold(name)); number++) {
                name = item.fallback() + "_" + number;
            }
            return claim(new Item(item.value(), name, null), taken);
        });
        return items;
    }

    /** A windowed result begins with these anyway. */
    static boolean isWindowBound(Syntax syntax, Set<String> reserved) {
        return syntax instanceof Syntax.Name name
                && fold(name.dotted()).startsWith("window_")
                && reserved.contains(fold(name.dotted()));
    }

    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    static UsageException clash(String name, Place at) {
        return at.error("the result has two columns called " + Excerpt.of(name) + ". Rename one with AS");
    }

    private static Item claim(Item item, Set<String> taken) {
        if (!taken.add(fold(item.name()))) {
            throw clash(item.name(), item.value().at());
        }
        return item;
    }

    private static Item unnamed(Query.Item item) {
        String text = item.text().replaceAll("\\s++", " ");
        if (item.value() instanceof Syntax.Name name) {
            return new Item(name, name.last(), String.join("_", name.path()));
        }
        Syntax call = item.value() instanceof Syntax.Over over
                ? over.call()
                : item.value() instanceof Syntax.Apply filter
                                && filter.function().equals("FILTER")
                        ? filter.arguments().get(0)
                        : item.value();
        if (call instanceof Syntax.Apply apply
                && text.toUpperCase(Locale.ROOT).matches("(?s)\\w++ ?\\(.*")
                && Character.isLetter(text.charAt(0))
                && text.regionMatches(true, 0, apply.function(), 0, 3)) {
            String function =
                    fold(apply.function().replaceFirst(" (WITHIN|ORDER).*", "")).replace(' ', '_');
            Optional<Syntax> column =
                    apply.all().filter(Syntax.Name.class::isInstance).findFirst();
            return new Item(
                    item.value(),
                    function,
                    column.map(name -> function + "_" + ((Syntax.Name) name).last())
                            .orElse(function));
        }
        return new Item(item.value(), text, text);
    }
}
