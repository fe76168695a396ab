package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import io.geosieve.connector.StreamPlan;
import io.geosieve.model.GridNames;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.state.StateFolder;
import io.geosieve.state.StateStore;
import java.io.Serializable;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One member's part in the checkpoints of one run of a plan. Jet's snapshots only set the pace and align the threads: all
 * state goes to the data-dir, and every run starts from there, whether one member has gone or all. Thread-safe.
 */
final class Checkpoints {
    /** The time from one checkpoint to the next is stretched until saving takes a thread at most this part of it. */
    private static final int SHARES_OF_TIME = 16;

    /** A member that leaves in an orderly way waits for the end of a pause. */
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final HazelcastInstance member;
    private final StreamPlan plan;
    private final StateFolder folder;
    private final StateStore store;
    private final Start start;
    private final AtomicLong longestSave = new AtomicLong();

    /** Null on all members but that of the merge. */
    private volatile byte @Nullable [] prepared;

    private volatile byte[] committed = new byte[0];
    private volatile boolean closed;

    /** A run's epoch in the plan's folder, and the checkpoint that it goes on from. */
    @SuppressWarnings("ArrayRecordComponent")
    record Start(long epoch, byte[] checkpoint) implements Serializable {
        /** From now on no earlier run can change what the plan goes on from. */
        static Start claim(HazelcastInstance member, StreamPlan plan) {
            StateFolder folder = StreamHost.of(member).stateFolder(plan.id());
            return new Start(
                    folder.claim(), Checkpoint.of(folder.read()).upgraded(plan).toBytes());
        }
    }

    Checkpoints(HazelcastInstance member, StreamPlan plan, Start start) {
        this.member = member;
        this.plan = plan;
        this.start = start;
        folder = StreamHost.of(member).stateFolder(plan.id());
        store = new StateStore(folder);
    }

    Checkpoint start() {
        return Checkpoint.of(start.checkpoint());
    }

    StateStore store() {
        return store;
    }

    /** A thread has been saving since this time. */
    void noteSave(long began) {
        longestSave.accumulateAndGet(System.nanoTime() - began, Math::max);
    }

    /** Takes the merge's checkpoint. It does not count yet, since the files that it names may not be synced. */
    void prepare(byte[] checkpoint) {
        prepared = checkpoint;
    }

    /** Every member has synced its files. The store is done once the checkpoint is the resume point and the next may begin. */
    void commit() {
        byte[] checkpoint = prepared;
        if (checkpoint != null && !Arrays.equals(checkpoint, committed)) {
            store.then(() -> {
                folder.commit(
                        start.epoch(), checkpoint, Checkpoint.of(checkpoint).files());
                committed = checkpoint;
            });
        }
        long pause = Math.min(LONGEST_PAUSE_NANOS, SHARES_OF_TIME * longestSave.getAndSet(0))
                - TimeUnit.MILLISECONDS.toNanos(StreamJobs.SNAPSHOT_MILLIS);
        long end = System.nanoTime() + pause;
        if (pause > 0) {
            store.then(() -> {
                while (System.nanoTime() - end < 0 && !closed && !isHeld()) {
                    LockSupport.parkNanos(POLL_NANOS);
                }
            });
        }
    }

    void close() {
        closed = true;
    }

    /** Whether the plan is about to be stopped or replaced, so that somebody waits for its last checkpoint. */
    private boolean isHeld() {
        IMap<String, Object> holds = member.getMap(GridNames.HOLDS);
        return holds.containsKey(GridNames.ALL_PLANS) || holds.containsKey(plan.id());
    }
}
