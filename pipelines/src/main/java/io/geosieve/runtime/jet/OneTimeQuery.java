package io.geosieve.runtime.jet;

import com.hazelcast.cluster.Member;
import com.hazelcast.core.HazelcastInstance;
import io.geosieve.operator.RowReceiver;
import io.geosieve.operator.StaticData;
import io.geosieve.operator.Tally;
import io.geosieve.plan.Plan;
import io.geosieve.plan.Scan;
import io.geosieve.runtime.InlineRun;
import io.geosieve.runtime.Input;
import io.geosieve.runtime.MemberShare;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.SideInputs;
import io.geosieve.runtime.StoredContent;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.MemoryPool;
import io.geosieve.state.Reservation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a plan that ends: first what its joins hold whole, then itself. A lookup needs no job, and other members help with a large scan of a history. */
public final class OneTimeQuery {
    private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(200);

    private final HazelcastInstance member;
    private final Input.Opener inputs;
    private final Profile profile;
    private final Consumer<MemberShare> progress;
    private final List<Tally> tallies = new ArrayList<>();

    /** {@code progress} hears now and then, on the caller's thread, of the part that is running. */
    public OneTimeQuery(
            HazelcastInstance member, Input.Opener inputs, Profile profile, Consumer<MemberShare> progress) {
        this.member = member;
        this.inputs = inputs;
        this.profile = profile;
        this.progress = progress;
    }

    /** The plan's layers and tables must be in the grid. An interrupt ends it with a {@link CancellationException}. */
    public MemberShare run(Plan plan, MemoryAccount memory, RowReceiver receiver) {
        return run(plan, StaticStore.content(member, plan), memory, receiver);
    }

    /** For the only query of its process, which has its layers at hand. */
    public MemberShare run(Plan plan, StoredContent content, RowReceiver receiver) {
        try (MemoryAccount memory = MemoryPool.PROCESS.open("this one")) {
            return run(plan, content, memory, receiver);
        }
    }

    /** Of every part that has run. */
    public List<Tally> tallies() {
        return tallies;
    }

    private MemberShare run(Plan plan, StoredContent content, MemoryAccount memory, RowReceiver receiver) {
        try (Reservation sides = SideInputs.reserve(memory)) {
            // Other members have no meters to add to a profile.
            SideRows copies =
                    member.getCluster().getMembers().size() > 1 && profile.equals(Profile.NONE) ? new SideRows() : null;
            StaticData data = SideInputs.load(
                    plan,
                    content,
                    sides,
                    (side, rows) -> run(side, content, memory, copies == null ? rows : copies.keeping(side, rows)));
            return run(LocalJob.share(plan, data, profile, memory), copies, receiver);
        }
    }

    /** Jet leaves out a member that owns no partition, as one that has only just joined. */
    private boolean takesPartInJobs() {
        Member local = member.getCluster().getLocalMember();
        return member.getCluster().getMembers().size() == 1
                || member.getPartitionService().getPartitions().stream()
                        .anyMatch(partition -> local.equals(partition.getOwner()));
    }

    private MemberShare run(MemberShare share, @Nullable SideRows sides, RowReceiver receiver) {
        Plan plan = share.plan();
        tallies.add(share.tally());
        if (plan.sampling().isEmpty()
                && (plan.root().flow(Scan.class).allMatch(scan -> scan.source().isLookup()) || !takesPartInJobs())) {
            InlineRun.run(share, inputs, receiver);
            return share;
        }
        try (LocalJob job = new LocalJob(member, share, inputs, receiver, sides)) {
            while (!job.await(PROGRESS_INTERVAL)) {
                progress.accept(share);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        return share;
    }
}
