package io.geosieve.format.points.json;

import io.geosieve.format.points.row.Columns;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The paths of the columns in use, such as {@code position.lon} or {@code coordinates.0}. A path matches in any case
 * of its ASCII letters, unless the input has another that differs only in that.
 */
final class JsonPaths {
    private final int[] columns;
    private final byte[][] paths;
    private final boolean[] exact;
    private final int longest;
    private final boolean ascii;

    JsonPaths(Columns all) {
        columns = all.used();
        paths = new byte[columns.length][];
        exact = new boolean[columns.length];
        for (int i = 0; i < columns.length; i++) {
            String name = all.names().get(columns[i]);
            paths[i] = name.getBytes(StandardCharsets.UTF_8);
            exact[i] = all.names().stream().filter(name::equalsIgnoreCase).count() > 1;
        }
        longest = Arrays.stream(paths).mapToInt(path -> path.length).max().orElse(0);
        ascii = Arrays.stream(columns)
                .allMatch(column -> all.names().get(column).chars().allMatch(c -> c < 0x80));
    }

    int longest() {
        return longest;
    }

    boolean isAscii() {
        return ascii;
    }

    void shift(int[] bounds, int distance) {
        for (int column : columns) {
            bounds[2 * column] += distance;
            bounds[2 * column + 1] += distance;
        }
    }

    /** Empties the fields. */
    void clear(int[] bounds) {
        for (int column : columns) {
            bounds[2 * column] = 0;
            bounds[2 * column + 1] = 0;
        }
    }

    /** The column at the path in the first bytes of the array, or {@link Columns#NONE}. */
    int column(byte[] path, int length) {
        for (int i = 0; i < paths.length; i++) {
            if (paths[i].length == length && matches(paths[i], path, exact[i])) {
                return columns[i];
            }
        }
        return Columns.NONE;
    }

    private static boolean matches(byte[] wanted, byte[] path, boolean exactly) {
        for (int i = 0; i < wanted.length; i++) {
            int lower = wanted[i] | 0x20;
            if (wanted[i] != path[i] && (exactly || lower != (path[i] | 0x20) || lower < 'a' || lower > 'z')) {
                return false;
            }
        }
        return true;
    }
}
