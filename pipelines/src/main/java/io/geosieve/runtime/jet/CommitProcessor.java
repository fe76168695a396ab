package io.geosieve.runtime.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.jet.core.AbstractProcessor;
import org.jspecify.annotations.Nullable;

/**
 * The vertex that waits for the disk, so that no other has to. It stands after the merge on every member and gets no rows, only
 * the barrier of each snapshot, by when all threads have saved. Jet's first phase ends when every member's files are synced,
 * and its second when the resume point names them.
 */
final class CommitProcessor extends AbstractProcessor {
    static final String VERTEX = "commit-checkpoint";

    private final JobHost host;
    private @Nullable Checkpoints checkpoints;
    private boolean committing;

    CommitProcessor(JobHost host) {
        this.host = host;
    }

    @Override
    protected void init(Context context) {
        checkpoints = requireNonNull(host.find(context.hazelcastInstance())).checkpoints();
    }

    @Override
    public boolean saveToSnapshot() {
        return requireNonNull(checkpoints).store().isDone();
    }

    @Override
    public boolean snapshotCommitFinish(boolean success) {
        Checkpoints own = requireNonNull(checkpoints);
        if (success && !committing) {
            own.commit();
        }
        committing = !own.store().isDone();
        return !committing;
    }
}
