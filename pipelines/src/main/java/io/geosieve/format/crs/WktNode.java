package io.geosieve.format.crs;

import io.geosieve.error.UsageException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One {@code KEYWORD[...]} of a coordinate system in well-known text.
 *
 * @param values its texts and numbers, in order
 */
record WktNode(String keyword, List<String> values, List<WktNode> children) {
    private static final int DEEPEST = 20;
    private static final Pattern TOKEN =
            Pattern.compile("\\s*+(?:\"([^\"]*+)\"|([^\\s,\"\\[\\]()]++)\\s*+([\\[(])?|([\\])])|,)");

    /** Reads the first system in the text. */
    static WktNode parse(String text) {
        Deque<WktNode> open = new ArrayDeque<>();
        Matcher token = TOKEN.matcher(text);
        for (int at = 0;
                open.size() <= DEEPEST && token.region(at, text.length()).lookingAt();
                at = token.end()) {
            if (token.group(3) != null) {
                open.push(new WktNode(token.group(2).toUpperCase(Locale.ROOT), new ArrayList<>(), new ArrayList<>()));
            } else if (open.isEmpty()) {
                break;
            } else if (token.group(4) != null) {
                WktNode closed = open.pop();
                if (open.isEmpty()) {
                    return closed;
                }
                open.element().children().add(closed);
            } else if (token.group(1) != null || token.group(2) != null) {
                open.element().values().add(Objects.requireNonNullElse(token.group(1), token.group(2)));
            }
        }
        throw damaged();
    }

    /** Letters and digits in lower case, in which the spellings of ESRI, GDAL and EPSG agree. */
    static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9+]", "");
    }

    String name() {
        return values.isEmpty() ? "" : values.get(0);
    }

    double number(int index) {
        try {
            double number = Double.parseDouble(values.get(index));
            if (Double.isFinite(number)) {
                return number;
            }
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw damaged();
        }
        throw damaged();
    }

    Optional<WktNode> find(String... keywords) {
        return children.stream()
                .filter(child -> List.of(keywords).contains(child.keyword))
                .findFirst();
    }

    WktNode get(String keyword) {
        return find(keyword).orElseThrow(WktNode::damaged);
    }

    private static UsageException damaged() {
        return new UsageException("the description of the coordinate system is damaged.");
    }
}
