package io.geosieve.node.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.geosieve.error.InputException;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.QueryRoute;
import io.geosieve.model.RouteChange;
import io.geosieve.model.RowCodec;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The folder {@code routes} of the data-dir: a JSON file for each change of the routes, named by its revision. */
final class RouteFiles {
    private static final String FOLDER = "routes";
    private static final Pattern NAME = Pattern.compile("\\d{12,18}\\.json");

    private final ObjectMapper json = new ObjectMapper();
    private final DataDir dir;

    RouteFiles(DataDir dir) {
        this.dir = dir;
    }

    /** Returns once the change is on disk. */
    void write(RouteChange change) {
        ObjectNode fields =
                json.createObjectNode().put("revision", change.revision()).put("whole", change.whole());
        ArrayNode added = fields.putArray("added");
        for (QueryRoute route : change.added()) {
            added.add(EntryFiles.fields(route.entry())
                    .put("tag", route.tag())
                    .put("joined", route.joined())
                    .put("first", route.first())
                    .put("keys", route.keys()));
        }
        change.removed().forEach(fields.putArray("removed")::add);
        dir.change(() -> DataDir.write(file(change.revision()), json.writeValueAsBytes(fields)));
    }

    /** For changes that a whole one has made needless. What is left does no harm. */
    void deleteBefore(long revision) {
        try {
            dir.change(() -> {
                for (long earlier : revisions().headSet(revision)) {
                    Files.deleteIfExists(file(earlier));
                }
            });
        } catch (InputException e) {
            System.getLogger(RouteFiles.class.getName()).log(System.Logger.Level.DEBUG, "files are left for later", e);
        }
    }

    /** All routes as one whole change, of revision 0 if there has been none. Fails if a file is damaged or missing. */
    RouteChange readAll() {
        Deque<RouteChange> changes = new ArrayDeque<>();
        dir.change(() -> {
            NavigableSet<Long> revisions = revisions();
            for (long next = revisions.isEmpty() ? 0 : revisions.last();
                    next > 0 && (changes.isEmpty() || !changes.element().whole());
                    next--) {
                if (!revisions.contains(next)) {
                    throw new InputException(
                            file(next)
                                    + " is missing. Restore it from a backup, or remove its folder to drop all queries that share a plan");
                }
                changes.addFirst(read(next));
            }
        });
        Map<String, QueryRoute> routes = new LinkedHashMap<>();
        for (RouteChange change : changes) {
            change.removed().forEach(routes::remove);
            change.added().forEach(route -> routes.put(route.entry().name(), route));
        }
        return new RouteChange(
                changes.isEmpty() ? 0 : changes.getLast().revision(), true, List.copyOf(routes.values()), List.of());
    }

    private RouteChange read(long revision) throws IOException {
        try {
            JsonNode fields = json.readTree(Files.readAllBytes(file(revision)));
            List<QueryRoute> added = new ArrayList<>();
            for (JsonNode route : fields.required("added")) {
                byte[] keys = Base64.getDecoder().decode(route.required("keys").asText());
                CatalogEntry entry = EntryFiles.entry(route);
                RowCodec.decode(keys);
                if (entry.plan() == null || Kind.of(entry) != Kind.QUERY) {
                    throw new IllegalArgumentException("a route is no query");
                }
                added.add(new QueryRoute(
                        entry,
                        route.required("tag").asLong(),
                        route.required("joined").asLong(),
                        route.path("first").asLong(),
                        keys));
            }
            List<String> removed = new ArrayList<>();
            fields.required("removed").forEach(name -> removed.add(name.asText()));
            if (fields.required("revision").asLong() != revision) {
                throw new IllegalArgumentException("the change contradicts its file's name");
            }
            return new RouteChange(revision, fields.required("whole").asBoolean(), added, removed);
        } catch (JsonProcessingException
                | IllegalArgumentException
                | BufferUnderflowException
                | NegativeArraySizeException e) {
            throw new InputException(
                    file(revision)
                            + " is damaged. Restore it from a backup, or remove its folder to drop all queries that share a plan",
                    e);
        }
    }

    private NavigableSet<Long> revisions() throws IOException {
        Path folder = dir.root().resolve(FOLDER);
        return (Files.exists(folder) ? DataDir.list(folder) : List.<Path>of())
                .stream()
                        .map(file -> file.getFileName().toString())
                        .filter(NAME.asMatchPredicate())
                        .map(name -> Long.valueOf(name.substring(0, name.indexOf('.'))))
                        .collect(Collectors.toCollection(TreeSet::new));
    }

    private Path file(long revision) throws IOException {
        return dir.folder(FOLDER).resolve(String.format(Locale.ROOT, "%012d.json", revision));
    }
}
