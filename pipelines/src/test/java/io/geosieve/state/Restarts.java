package io.geosieve.state;

import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes checkpoints of operators as a job does, whole and then by their changes, and restores new ones from them. */
public final class Restarts {
    private final @Nullable StateFolder folder;
    private final StateStore store;
    private final Map<Stateful, StateSaver> savers = new IdentityHashMap<>();
    private final long epoch;

    /** All state stays in the manifests. */
    public Restarts() {
        folder = null;
        store = StateStore.NONE;
        epoch = 0;
    }

    public Restarts(Path path) {
        folder = new StateFolder(path);
        store = new StateStore(folder);
        epoch = folder.claim();
    }

    /** With a folder, the files of all earlier checkpoints go. */
    public StateManifest checkpoint(Stateful operator) {
        StateManifest saved = savers.computeIfAbsent(operator, first -> new StateSaver(operator, "test", store))
                .save();
        if (folder != null) {
            store.then(() -> folder.commit(epoch, saved.toBytes(), saved.files().toList()));
            while (!store.isDone()) {
                Thread.yield();
            }
        }
        return StateManifest.of(saved.toBytes());
    }

    /** Takes a last checkpoint of the old operator, and returns the new one with that state. */
    public <O extends Stateful> O restart(Stateful old, O fresh) {
        restore(List.of(checkpoint(old)), fresh, KeyGroups.ALL);
        savers.remove(old);
        return fresh;
    }

    public void restore(List<StateManifest> saved, Stateful fresh, long keyGroups) {
        StateManifest.restore(saved, fresh, "test", keyGroups, store);
    }
}
