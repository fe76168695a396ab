package io.geosieve.connection;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a client can tell of a script from its words, without parsing it. */
final class ScriptText {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<comment>--[^\\r\\n]*+|/\\*.*?\\*/)|(?<text>'[^']*+(?:''[^']*+)*+')|\"[^\"]*+(?:\"\"[^\"]*+)*+\"|`[^`]*+`|\\$(?<number>[1-9]\\d{0,8})|[\\p{L}\\p{N}_]++|\\S",
            Pattern.DOTALL);
    private static final Set<String> KINDS = Set.of("layer", "table", "stream");

    private ScriptText() {}

    /**
     * Every text or parameter in the place of {@code x} in {@code LAYER|TABLE|STREAM name FROM x}. A member may have these files
     * and no others: in particular none whose name is only a value in a condition.
     */
    static Set<String> files(String sql, List<@Nullable Object> parameters) {
        Set<String> files = new HashSet<>();
        List<String> before = new ArrayList<>();
        Iterator<@Nullable Object> bound = parameters.iterator();
        for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
            if (token.group("comment") != null) {
                continue;
            }
            String word = token.group();
            Object value = null;
            if (token.group("text") != null) {
                value = word.substring(1, word.length() - 1).replace("''", "'");
            } else if (word.equals("?") && bound.hasNext()) {
                value = bound.next();
            } else if (token.group("number") != null) {
                int index = Integer.parseInt(token.group("number")) - 1;
                value = index < parameters.size() ? parameters.get(index) : null;
            }
            int count = before.size();
            if (value instanceof String name
                    && count >= 3
                    && before.get(count - 1).equals("from")
                    && KINDS.contains(before.get(count - 3))) {
                files.add(name);
            }
            before.add(word.toLowerCase(Locale.ROOT));
        }
        return files;
    }

    /** Whether nothing but comments follows the last semicolon, and no quote is open. */
    static boolean isComplete(String sql) {
        String last = ";";
        for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
            if (token.group().matches("['\"`]")) {
                return false;
            }
            last = token.group("comment") == null ? token.group() : last;
        }
        return last.equals(";");
    }
}
