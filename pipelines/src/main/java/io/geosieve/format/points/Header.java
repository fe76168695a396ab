package io.geosieve.format.points;

import io.geosieve.error.InputException;
import io.geosieve.format.points.field.DayOrder;
import io.geosieve.format.points.row.RepeatedHour;
import io.geosieve.format.write.SafeText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The names of an input's columns. In JSON and Parquet, a nested column's name is its path, such as position.lon. */
public final class Header {
    private final List<String> names;
    private final ColumnNames flat;
    private final ColumnNames nested;

    /** The answers for the columns' own names, which the planner asks for again with every query. */
    private final Map<String, List<String>> known = new ConcurrentHashMap<>();

    public Header(List<String> names) {
        this.names = List.copyOf(names);
        this.flat = new ColumnNames(names, false);
        this.nested = new ColumnNames(names, true);
    }

    /** Of a file, or of the first in a folder. It throws if the options name a column that is not there. */
    public static Header of(Path input, ReadOptions options) {
        for (Path file : PointFiles.expand(List.of(input))) {
            try {
                Optional<Detected> found = new Detector(options, warning -> {})
                        .detect(new Origin(file, InputStream.nullInputStream(), options.encoding()));
                if (found.isPresent()) {
                    // Another file may prove the order of day and month, so here any will do.
                    PointFile checked = found.get().settle(Set.of(DayOrder.DAY_FIRST), RepeatedHour.Evidence.NONE);
                    return new Header(checked.layout().columns().names());
                }
            } catch (IOException e) {
                throw Origin.unreadable(Origin.name(file), e);
            }
        }
        throw new InputException(SafeText.forTerminal(Origin.name(input)) + " is empty.");
    }

    public List<String> names() {
        return names;
    }

    /** The columns that best fit a name, by the rules for the names in options. */
    public List<String> called(String name) {
        return names.contains(name) ? known.computeIfAbsent(name, this::find) : find(name);
    }

    private List<String> find(String name) {
        List<Integer> found = flat.called(name);
        return (found.isEmpty() ? nested.called(name) : found)
                .stream().map(names::get).toList();
    }
}
