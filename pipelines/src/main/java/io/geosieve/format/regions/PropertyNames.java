package io.geosieve.format.regions;

import io.geosieve.error.UsageException;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The names of the properties that a file has, for telling users what they can choose from. */
final class PropertyNames {
    private static final int MOST_KEPT = 1000;
    private static final int MOST_LISTED = 60;

    private final Set<String> names = new LinkedHashSet<>();
    private boolean anyHasValue;

    void addAll(Attributes attributes) {
        for (String name : attributes.names()) {
            anyHasValue = anyHasValue || attributes.get(name) != null;
            if (names.size() < MOST_KEPT) {
                names.add(name);
            }
        }
    }

    boolean anyHasValue() {
        return anyHasValue;
    }

    String listing() {
        if (names.isEmpty()) {
            return "The features have no properties.";
        }
        String listed = names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
        return "The properties are " + listed + (names.size() > MOST_LISTED ? " and more." : ".");
    }

    /** The error for a flag whose property has a value in no feature. */
    UsageException unusable(String property, String flag) {
        if (names.stream().anyMatch(property::equalsIgnoreCase)) {
            return new UsageException(
                    "the property " + BadRegions.quote(property) + " of " + flag + " is always empty. " + listing());
        }
        String wanted = property.toLowerCase(Locale.ROOT);
        String hint = names.stream()
                .filter(name -> !name.isBlank() && resembles(name.toLowerCase(Locale.ROOT), wanted))
                .findFirst()
                .map(name -> " Did you mean " + flag + " " + name + "?")
                .orElse("");
        return new UsageException(
                "no property " + BadRegions.quote(property) + " for " + flag + ". " + listing() + hint);
    }

    /** A Shapefile cuts names to ten characters, so the name may also be the start of what was asked for. */
    private static boolean resembles(String name, String wanted) {
        return name.contains(wanted) || wanted.startsWith(name);
    }
}
