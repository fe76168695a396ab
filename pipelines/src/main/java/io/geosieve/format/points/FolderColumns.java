package io.geosieve.format.points;

import io.geosieve.format.points.row.Columns;
import io.geosieve.format.points.row.ConstantsScanner;
import io.geosieve.format.points.row.RecordScanner;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The columns that a file has from folders such as {@code vehicle=a/}, in which Hive and Spark partition a table. They
 * follow the file's own columns. A value is empty for NULL.
 */
record FolderColumns(List<String> names, List<String> values) {
    static final FolderColumns NONE = new FolderColumns(List.of(), List.of());

    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    /** Of the folders in the path as it was given, but for those named like one of the file's {@code own} columns. */
    static FolderColumns of(Path file, List<String> own) {
        Map<String, String> found = new LinkedHashMap<>();
        Path path = file.normalize();
        for (int i = 0; i < path.getNameCount() - 1; i++) {
            String[] parts = path.getName(i).toString().split("=", 2);
            String name = unescape(parts[0]);
            if (parts.length == 2 && !name.isEmpty() && own.stream().noneMatch(name::equalsIgnoreCase)) {
                found.put(name, parts[1].equals(NULL) ? "" : unescape(parts[1]));
            }
        }
        return new FolderColumns(new ArrayList<>(found.keySet()), new ArrayList<>(found.values()));
    }

    /** Unlike in a URL's query, a plus stands for itself, and so does a percent sign without its two digits. */
    private static String unescape(String text) {
        return text.indexOf('%') < 0
                ? text
                : URLDecoder.decode(
                        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    /** Scanners of all the columns, given the format's scanner of a file's own. */
    Supplier<RecordScanner> scanners(Columns all, Function<Columns, RecordScanner> format) {
        int count = all.names().size() - names.size();
        Columns own = all.first(count);
        return Arrays.stream(all.used()).allMatch(column -> column < count)
                ? () -> format.apply(own)
                : () -> new ConstantsScanner(format.apply(own), own, values);
    }
}
