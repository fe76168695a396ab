package io.geosieve.node.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.hazelcast.map.MapStoreAdapter;
import io.geosieve.error.InputException;
import io.geosieve.format.write.Disk;
import io.geosieve.model.CatalogEntry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Writes each catalog entry through to a JSON file of its own. It loads nothing on a miss, so that reading the catalog
 * never waits for the data-dir; {@link Catalog#restore} fills the map.
 */
public final class EntryFiles extends MapStoreAdapter<String, CatalogEntry> {
    private static final String SUFFIX = ".json";
    private static final String DROPPING = ".dropping";

    private final ObjectMapper json = new ObjectMapper();
    private final DataDir dir;
    private volatile boolean admitted;

    /** A member that is still joining was asked to store an entry. The change may be tried again. */
    public static final class JoiningException extends RuntimeException {
        JoiningException() {
            super("a member is joining");
        }
    }

    public EntryFiles(DataDir dir) {
        this.dir = dir;
    }

    /** This member's folder is known to be the cluster's. Until then it stores nothing. */
    public void admit() {
        admitted = true;
    }

    @Override
    public void store(String key, CatalogEntry entry) {
        change(() -> write(file(key), entry));
    }

    @Override
    public void delete(String key) {
        change(() -> {
            Files.deleteIfExists(file(key));
            Disk.sync(dir.folder(DataDir.CATALOG));
        });
    }

    /** Fails if any file is damaged: to go on without it would lose its data in silence. */
    public List<CatalogEntry> readAll() {
        return readAll(SUFFIX);
    }

    /** Keeps a copy of an entry that is about to be removed, so that a crash cannot leave its data without an owner. */
    public void markDropping(CatalogEntry entry) {
        change(() -> write(mark(entry), entry));
    }

    public void unmarkDropping(CatalogEntry entry) {
        change(() -> Files.deleteIfExists(mark(entry)));
    }

    public List<CatalogEntry> dropping() {
        return readAll(DROPPING);
    }

    private List<CatalogEntry> readAll(String suffix) {
        List<CatalogEntry> entries = new ArrayList<>();
        dir.change(() -> {
            for (Path file : DataDir.list(dir.folder(DataDir.CATALOG))) {
                if (file.toString().endsWith(suffix)
                        && !file.getFileName().toString().startsWith(".")) {
                    entries.add(read(file));
                }
            }
        });
        return entries;
    }

    DataDir dir() {
        return dir;
    }

    static ObjectNode fields(CatalogEntry entry) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("kind", entry.kind())
                .put("name", entry.name())
                .put("sql", entry.sql())
                .put("id", entry.id())
                .put("lineage", entry.lineage())
                .put("generation", entry.generation())
                .put("file", entry.file())
                .put("plan", entry.plan())
                .put("dialect", entry.dialect());
    }

    /** Throws {@link IllegalArgumentException} if a field is missing. */
    static CatalogEntry entry(JsonNode fields) {
        return new CatalogEntry(
                text(fields, "kind"),
                text(fields, "name"),
                text(fields, "sql"),
                text(fields, "id"),
                text(fields, "lineage"),
                fields.required("generation").asLong(),
                fields.path("file").textValue(),
                fields.path("plan").textValue(),
                fields.path("dialect").asInt(CatalogEntry.FIRST_DIALECT));
    }

    private CatalogEntry read(Path file) throws IOException {
        try {
            CatalogEntry entry = entry(json.readTree(Files.readAllBytes(file)));
            if ((Kind.of(entry) == Kind.QUERY) != (entry.plan() != null)
                    || !(file.equals(file(Catalog.key(entry.name()))) || file.equals(mark(entry)))) {
                throw new IllegalArgumentException("the entry contradicts itself or its file's name");
            }
            return entry;
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw new InputException(
                    file + " is damaged. Restore it from a backup, or remove it to drop what it defines", e);
        }
    }

    private static String text(JsonNode fields, String name) {
        if (!fields.path(name).isTextual()) {
            throw new IllegalArgumentException("no " + name);
        }
        return fields.path(name).textValue();
    }

    private void change(DataDir.Change change) {
        if (!admitted) {
            throw new JoiningException();
        }
        dir.change(change);
    }

    private void write(Path file, CatalogEntry entry) throws IOException {
        DataDir.write(file, json.writerWithDefaultPrettyPrinter().writeValueAsBytes(fields(entry)));
    }

    private Path mark(CatalogEntry entry) throws IOException {
        return dir.folder(DataDir.CATALOG)
                .resolve(UUID.nameUUIDFromBytes(entry.id().getBytes(StandardCharsets.UTF_8)) + DROPPING);
    }

    private Path file(String key) throws IOException {
        return dir.folder(DataDir.CATALOG)
                .resolve(Catalog.slug(key) + "-" + UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8))
                        + SUFFIX);
    }
}
