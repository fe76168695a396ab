package io.geosieve.node;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.grid.GridConfig;
import io.geosieve.grid.GridMember;
import java.util.concurrent.CompletableFuture;

/** A member for the life of one command. It starts in the background, while the command reads its regions. */
public final class EmbeddedMember implements AutoCloseable {
    private final CompletableFuture<HazelcastInstance> starting;

    /** With {@code metrics}, it can keep a latency budget. */
    public EmbeddedMember(boolean metrics) {
        starting = CompletableFuture.supplyAsync(() -> GridMember.start(GridConfig.embedded(metrics)), task -> {
            Thread thread = new Thread(task, "geosieve-start");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Waits until the member has started. */
    public HazelcastInstance get() {
        return starting.join();
    }

    /**
     * Waits only for a member that has started. Were its threads still waiting for the network, the JVM would give them a third
     * of a second before it exits.
     */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void close() {
        starting.thenAccept(member -> member.getLifecycleService().terminate());
    }
}
