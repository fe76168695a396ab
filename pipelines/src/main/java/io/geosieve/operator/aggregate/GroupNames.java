package io.geosieve.operator.aggregate;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Tuples;
import io.geosieve.model.RowCodec;
import io.geosieve.model.Spelled;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spells a group's key as the one text by which members, rates and saved state know it. A key of one text, such as a
 * region's id, is its own name.
 */
final class GroupNames {
    /** The name of the one group of a query that has no key. */
    static final String TOTAL = "total";

    private static final String ENCODED = "\0";

    private GroupNames() {}

    /** The key must be in the form that {@link Tuples} keeps. */
    static String of(Series[] keys, int row) {
        if (keys.length == 0) {
            return TOTAL;
        }
        if (keys.length == 1 && keys[0].isText(row) && !keys[0].text(row).startsWith(ENCODED)) {
            return keys[0].text(row);
        }
        return ENCODED
                + new String(
                        RowCodec.encode(List.of(Evaluators.row(keys, row, ZoneOffset.UTC))),
                        StandardCharsets.ISO_8859_1);
    }

    static List<@Nullable Object> key(String name) {
        return name.startsWith(ENCODED)
                ? RowCodec.decode(name.substring(1).getBytes(StandardCharsets.ISO_8859_1))
                        .get(0)
                : List.of(name);
    }

    /**
     * The slots of each group, and none for a group that must be shown anyway. The string "17" and the number 17 have two
     * names but are one group. It takes the name under which it must be shown, or else that of the string.
     */
    static Map<String, List<Integer>> united(Map<String, List<Integer>> slots, Collection<String> shown) {
        Map<String, String> names = new HashMap<>();
        Map<String, List<Integer>> slotsOfKey = new HashMap<>();
        slots.forEach((name, own) -> {
            String key = unquoted(name);
            names.merge(key, name, (a, b) -> a.length() > b.length() ? a : b);
            slotsOfKey.merge(
                    key, own, (a, b) -> Stream.concat(a.stream(), b.stream()).toList());
        });
        shown.forEach(name -> names.put(unquoted(name), name));
        Map<String, List<Integer>> united = new HashMap<>();
        names.forEach((key, name) -> united.put(name, slotsOfKey.getOrDefault(key, List.of())));
        return united;
    }

    private static String unquoted(String name) {
        List<@Nullable Object> key = key(name);
        boolean quoted = false;
        for (int part = 0; part < key.size(); part++) {
            if (key.get(part) instanceof Spelled spelled && spelled.quoted()) {
                key.set(part, Spelled.unquoted(spelled));
                quoted = true;
            }
        }
        return quoted ? of(RowBatch.ofRow(key).columns(), 0) : name;
    }
}
