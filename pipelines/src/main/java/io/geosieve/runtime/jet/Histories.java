package io.geosieve.runtime.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connector.history.History;
import io.geosieve.connector.history.HistoryPlan;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A member's ways to the histories of its cluster. Thread-safe. */
public final class Histories {
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final HazelcastInstance member;
    private final Path folder;
    private final Map<String, Use> used = new ConcurrentHashMap<>();

    private record Use(History history, long nanos) {}

    /** Each history has a folder in the given one. */
    public Histories(HazelcastInstance member, Path folder) {
        this.member = member;
        this.folder = folder;
    }

    public History of(HistoryPlan plan) {
        return requireNonNull(used.compute(
                        plan.id(),
                        (id, last) -> new Use(
                                last != null ? last.history() : new History(plan, shelf(plan), folder.resolve(id)),
                                System.nanoTime())))
                .history();
    }

    public GridChunkStore shelf(HistoryPlan plan) {
        return new GridChunkStore(member, plan.id());
    }

    /** Frees the memory and the files of those that have not been asked for lately, or with {@code all}, of all. */
    public void rest(boolean all) {
        used.forEach((id, use) -> {
            if ((all || System.nanoTime() - use.nanos() > IDLE_NANOS) && used.remove(id, use)) {
                use.history().forget();
            }
        });
    }

    /** Removes from the grid what a history has there. */
    public void destroy(HistoryPlan plan) {
        of(plan).forget();
        shelf(plan).destroy();
    }
}
