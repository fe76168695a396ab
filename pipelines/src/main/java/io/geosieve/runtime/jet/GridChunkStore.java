package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import io.geosieve.connector.history.ChunkStore;
import io.geosieve.connector.history.Manifest;
import io.geosieve.model.GridNames;
import io.geosieve.model.ScanHealth;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A history's map in the grid. */
public final class GridChunkStore implements ChunkStore {
    private static final String VERSION = "version";
    private static final String MANIFEST = "manifest";
    private static final String PARTITIONS = "partitions";
    private static final String CALL = "call";
    private static final String HEALTH = "health-";
    private static final long HEALTH_SECONDS = 10;

    private final HazelcastInstance member;
    private final String name;

    GridChunkStore(HazelcastInstance member, String historyId) {
        this.member = member;
        this.name = GridNames.history(historyId);
    }

    @Override
    public long version() {
        return (Long) Objects.requireNonNullElse(map().get(VERSION), 0L);
    }

    @Override
    public Optional<Manifest> manifest() {
        return Optional.ofNullable((byte[]) map().get(MANIFEST)).flatMap(Manifest::of);
    }

    @Override
    public void publish(Manifest manifest) {
        map().set(MANIFEST, manifest.toBytes());
        map().set(VERSION, manifest.version());
    }

    @Override
    public int partitions() {
        return (Integer) Objects.requireNonNullElse(map().get(PARTITIONS), 0);
    }

    @Override
    public void notePartitions(int count) {
        map().merge(PARTITIONS, count, (known, seen) -> Math.max((Integer) known, (Integer) seen));
    }

    @Override
    public Map<String, byte[]> chunks(Collection<String> keys) {
        IMap<String, byte[]> chunks = member.getMap(name);
        if (keys.size() > 1) {
            return chunks.getAll(Set.copyOf(keys));
        }
        Map<String, byte[]> found = new HashMap<>();
        keys.forEach(key -> found.computeIfAbsent(key, chunks::get));
        return found;
    }

    @Override
    public boolean has(String key) {
        return map().containsKey(key);
    }

    @Override
    public boolean add(String key, byte[] chunk) {
        return map().putIfAbsent(key, chunk) == null;
    }

    @Override
    public void remove(Collection<String> keys) {
        keys.forEach(map()::delete);
    }

    @Override
    public Set<String> keys() {
        return map().keySet().stream().filter(key -> key.contains("/")).collect(Collectors.toSet());
    }

    @Override
    public void call() {
        map().set(CALL, true);
    }

    @Override
    public boolean takeCall() {
        return map().containsKey(CALL) && map().remove(CALL) != null;
    }

    /** A report is forgotten after some seconds. */
    public void report(String processor, ScanHealth health) {
        map().set(HEALTH + processor, health, HEALTH_SECONDS, TimeUnit.SECONDS);
    }

    /** Of the job's processors; none while it does not run. */
    public List<ScanHealth> reports() {
        Set<String> keys =
                map().keySet().stream().filter(key -> key.startsWith(HEALTH)).collect(Collectors.toSet());
        return map().getAll(keys).values().stream().map(ScanHealth.class::cast).toList();
    }

    public Optional<String> problemOf(String processor) {
        return Optional.ofNullable((ScanHealth) map().get(HEALTH + processor)).map(ScanHealth::problem);
    }

    void destroy() {
        map().destroy();
    }

    private IMap<String, Object> map() {
        return member.getMap(name);
    }
}
