package io.geosieve.runtime.jet;

import io.geosieve.plan.Branch;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.runtime.FeedScanner;
import io.geosieve.runtime.LaneMap;
import io.geosieve.runtime.MemberShare;
import io.geosieve.runtime.Scanner;
import io.geosieve.runtime.SourceProgress;
import io.geosieve.state.StateStore;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** One run of a plan's job on one member: what its processors share, and where their rows come from and go. */
abstract class Execution {
    private final MemberShare share;

    Execution(MemberShare share) {
        this.share = share;
    }

    final MemberShare share() {
        return share;
    }

    /** The checkpoint that it goes on from. Each call gives a copy. */
    Checkpoint start() {
        return new Checkpoint(share.plan().branches().stream()
                .map(branch -> new SourceProgress("", List.of(), Long.MIN_VALUE))
                .toList());
    }

    StateStore store() {
        return StateStore.NONE;
    }

    /** Only a job that takes snapshots has them. */
    Checkpoints checkpoints() {
        throw new IllegalStateException("the job takes no snapshots");
    }

    /** Empty for a scanner that will never have anything to read. */
    abstract Optional<Scanner> newScanner(Branch branch, FeedScanner.Start start, LaneMap lanes);

    /** For the merge. */
    abstract ResultSink newSink(Checkpoint start);

    /** Whether a partition of a stream is this scanner's to read. */
    boolean isOf(Branch branch, int scanner, int partition) {
        return false;
    }

    /** Does a processor's work. */
    boolean guard(BooleanSupplier work) {
        return work.getAsBoolean();
    }

    /** Whether the job is known to be ending, so that a processor should return to Jet. */
    boolean hasFailed() {
        return false;
    }

    /** One of its scanners has been closed. Jet may not close the supplier of a job whose coordinator has died. */
    void release() {}
}
