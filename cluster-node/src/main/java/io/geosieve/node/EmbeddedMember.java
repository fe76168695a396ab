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

    /** Does not wait: the member holds nothing worth saving, and a command that has its answer should end at once. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void close() {
        starting.thenAcceptAsync(member -> member.getLifecycleService().terminate());
    }
}
