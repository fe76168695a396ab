package io.geosieve.connection;

import com.hazelcast.core.EntryEvent;
import com.hazelcast.core.HazelcastException;
import com.hazelcast.map.IMap;
import com.hazelcast.map.listener.EntryAddedListener;
import com.hazelcast.map.listener.EntryUpdatedListener;
import io.geosieve.model.GridNames;
import io.geosieve.model.RowPosition;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Hears that a plan's log has grown. A signal can be lost while members fail over, so its reader also looks by itself. */
final class LogSignal implements EntryAddedListener<String, RowPosition>, EntryUpdatedListener<String, RowPosition> {
    private final Connection connection;
    private final String plan;
    private final Runnable onGrowth;
    private @Nullable UUID registration;

    LogSignal(Connection connection, String plan, Runnable onGrowth) {
        this.connection = connection;
        this.plan = plan;
        this.onGrowth = onGrowth;
    }

    /** Begins to listen, unless it does already. */
    void listen() {
        if (registration == null) {
            registration = ends().addEntryListener(this, plan, false);
        }
    }

    void close() {
        try {
            if (registration != null) {
                ends().removeEntryListener(registration);
            }
        } catch (HazelcastException | IllegalStateException e) {
            // The connection is gone, and its listeners with it.
        }
    }

    @Override
    public void entryAdded(EntryEvent<String, RowPosition> event) {
        onGrowth.run();
    }

    @Override
    public void entryUpdated(EntryEvent<String, RowPosition> event) {
        onGrowth.run();
    }

    private IMap<String, RowPosition> ends() {
        return connection.grid().getMap(GridNames.LOG_ENDS);
    }
}
