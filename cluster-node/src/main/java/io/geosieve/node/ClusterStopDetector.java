package io.geosieve.node;

import com.hazelcast.cluster.Member;
import com.hazelcast.core.HazelcastException;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import io.geosieve.error.InputException;
import io.geosieve.model.Call;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a member that was told to end is one of all, as when a service manager stops the cluster. Were they
 * to leave one by one, they would lose the quorum before any could save. So the oldest stops the cluster instead.
 */
final class ClusterStopDetector {
    private static final String LEAVING = "geosieve.leaving";

    /** Signals that come this close together are meant as one. */
    private static final Duration TOGETHER = Duration.ofSeconds(1);

    private static final Duration LONGEST_SAVE = Duration.ofMinutes(2);
    private static final Duration POLL = Duration.ofMillis(20);

    private final HazelcastInstance member;
    private final MemberReadiness standing;
    private @Nullable Future<Reply> stop;
    private boolean allWereLeaving;

    ClusterStopDetector(HazelcastInstance member, MemberReadiness standing) {
        this.member = member;
        this.standing = standing;
    }

    /**
     * True once all state is saved and every member is ending. False if this member must leave by itself.
     *
     * @throws InputException if all are ending, but the state cannot be saved
     */
    boolean stopsCluster() {
        try {
            IMap<UUID, Boolean> leaving = member.getMap(LEAVING);
            UUID self = member.getCluster().getLocalMember().getUuid();
            leaving.set(self, true, LONGEST_SAVE.toSeconds(), TimeUnit.SECONDS);
            awaitOthers(leaving);
            if (!standing.isHalted()) {
                leaving.delete(self);
            }
        } catch (HazelcastException | IllegalStateException e) {
            System.getLogger(ClusterStopDetector.class.getName())
                    .log(System.Logger.Level.DEBUG, "the others are gone", e);
        }
        if (allWereLeaving && !standing.isHalted()) {
            throw new InputException("the state was not saved: "
                    + standing.obstacle().orElse("the stop has not finished. The oldest member's log may tell why"));
        }
        return standing.isHalted();
    }

    private void awaitOthers(IMap<UUID, Boolean> leaving) {
        long began = System.nanoTime();
        while (standing.obstacle().isEmpty()) {
            List<Member> members = List.copyOf(member.getCluster().getMembers());
            boolean all = members.stream().map(Member::getUuid).allMatch(leaving::containsKey);
            allWereLeaving |= all;
            if (System.nanoTime() - began > (all || stop != null ? LONGEST_SAVE : TOGETHER).toNanos()) {
                return;
            }
            if (stop != null && stop.isDone()) {
                check(StatusReport.await(stop, POLL));
                stop = null;
            } else if (stop == null && all && members.get(0).localMember()) {
                stop = Call.send(member, members.get(0), new Request.Stop());
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    /** Any other failure passes, and the stop is tried again. */
    private static void check(Reply reply) {
        if (reply instanceof Reply.Failure failure && failure.kind() == Reply.Failure.Kind.FAILED) {
            throw new InputException("the state was not saved: " + failure.message());
        }
    }
}
