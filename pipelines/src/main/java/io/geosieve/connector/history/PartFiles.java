package io.geosieve.connector.history;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The files of a history, of which the most recently used stay open. Thread-safe. */
public final class PartFiles {
    private static final int MOST_OPEN = 96;

    private final HistoryPlan plan;
    private final PartSchema schema;
    private final HistoryFolder folder;
    private final LatestTables latest;
    private final Map<String, PartFile> open = new LinkedHashMap<>(16, 0.75f, true);

    PartFiles(HistoryPlan plan, HistoryFolder folder) {
        this.plan = plan;
        this.schema = new PartSchema(plan);
        this.folder = folder;
        this.latest = new LatestTables(plan, folder.root());
    }

    /** The part's file that is sorted by a column. */
    PartFile of(Part part, int order) {
        return of(part.name(), order);
    }

    synchronized PartFile of(String part, int order) {
        String name = part + "/" + order;
        PartFile known = open.get(name);
        return known != null
                ? known
                : new PartFile(
                        plan,
                        schema,
                        List.of(folder.live(part, order), folder.aside(part, order)),
                        name,
                        this::noteUse);
    }

    LatestTables latest() {
        return latest;
    }

    /** Closes the files of all other parts, so that their space is freed when they are deleted. */
    void retain(Set<String> parts) {
        close(name -> !parts.contains(name.substring(0, name.indexOf('/'))));
    }

    void close() {
        close(name -> true);
        latest.close();
    }

    private void close(Predicate<String> names) {
        List<PartFile> closing;
        synchronized (this) {
            closing = open.values().stream()
                    .filter(file -> names.test(file.name()))
                    .toList();
            open.keySet().removeIf(names);
        }
        closing.forEach(PartFile::close);
    }

    private void noteUse(PartFile file) {
        PartFile displaced;
        synchronized (this) {
            displaced = open.put(file.name(), file);
            if (open.size() > MOST_OPEN) {
                displaced = open.remove(open.keySet().iterator().next());
            }
        }
        if (displaced != null && !displaced.equals(file)) {
            displaced.close();
        }
    }
}
