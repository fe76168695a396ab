package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import io.geosieve.format.points.Table;
import io.geosieve.model.GridNames;
import io.geosieve.model.RowCodec;
import io.geosieve.model.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tables in the grid. A version's chunks are immutable, and the pointer to the current version is written last. */
public final class TableStore {
    private static final int CHUNK_BYTES = 1 << 20;

    private final IMap<String, TableVersion> versions;
    private final IMap<String, byte[]> chunks;

    public TableStore(HazelcastInstance member) {
        versions = member.getMap(GridNames.TABLES);
        chunks = member.getMap(GridNames.TABLE_ROWS);
    }

    /** Replaces any table of this name. */
    public void publish(String name, Table table) {
        List<byte[]> parts = new ArrayList<>();
        RowCodec codec = new RowCodec();
        codec.add(table.columns());
        for (List<Object> row : table.rows()) {
            if (codec.size() >= CHUNK_BYTES) {
                parts.add(codec.take());
            }
            codec.add(row);
        }
        parts.add(codec.take());
        String version = Versions.name(parts.stream());
        for (int chunk = 0; chunk < parts.size(); chunk++) {
            chunks.set(Versions.key(version, chunk), parts.get(chunk));
        }
        discard(versions.put(name, new TableVersion(version, parts.size())));
    }

    public void remove(String name) {
        discard(versions.remove(name));
    }

    public Table load(String name) {
        return Versions.loadCurrent(versions, "table", name, this::load);
    }

    String version(String name) {
        TableVersion current = versions.get(name);
        return current == null ? "" : Versions.checksum(current.version());
    }

    private Optional<Table> load(TableVersion version) {
        List<List<Object>> rows = new ArrayList<>();
        for (int chunk = 0; chunk < version.chunks(); chunk++) {
            byte[] encoded = chunks.get(Versions.key(version.version(), chunk));
            if (encoded == null) {
                return Optional.empty();
            }
            RowCodec.decode(encoded).forEach(row -> rows.add(List.copyOf(row)));
        }
        return Optional.of(new Table(rows.get(0).stream().map(String::valueOf).toList(), rows.subList(1, rows.size())));
    }

    private void discard(@Nullable TableVersion old) {
        for (int chunk = 0; old != null && chunk < old.chunks(); chunk++) {
            chunks.delete(Versions.key(old.version(), chunk));
        }
    }
}
