package io.geosieve.node;

import com.hazelcast.cluster.Member;
import com.hazelcast.core.HazelcastInstance;
import io.geosieve.grid.GridConfig;
import io.geosieve.model.Reply;
import io.geosieve.node.session.MemberContext;
import io.geosieve.node.session.RefusedException;
import io.geosieve.node.session.Session;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Whether this member may serve, and why not. It answers from memory. Thread-safe. */
final class MemberReadiness {
    /** For the reply to reach whoever asked for the stop. */
    private static final Duration LAST_WORDS = Duration.ofMillis(500);

    private final HazelcastInstance member;
    private final MemberContext site;
    private final CompletableFuture<Session> serving = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final AtomicInteger losses = new AtomicInteger();
    private volatile boolean halted;

    MemberReadiness(HazelcastInstance member, MemberContext site) {
        this.member = member;
        this.site = site;
    }

    static String address(Member member) {
        return member.getAddress().getHost() + ":" + member.getAddress().getPort();
    }

    Optional<String> obstacle() {
        if (halted) {
            return Optional.of("the member is stopping");
        }
        return missingQuorum()
                .or(() -> !serving.isDone()
                        ? Optional.of("the member is starting")
                        : losses.get() > 0 ? Optional.of("the member is restoring the catalog") : Optional.empty());
    }

    Optional<String> missingQuorum() {
        int present = member.getCluster().getMembers().size();
        int quorum = site.clusterSize() / 2 + 1;
        return present >= quorum && GridConfig.hasQuorum(member)
                ? Optional.empty()
                : Optional.of("no quorum: " + present + " of " + site.clusterSize() + " members are here, and " + quorum
                        + " are needed");
    }

    /** Throws a {@link RefusedException} unless the member may serve. */
    Session session() {
        obstacle().ifPresent(why -> {
            throw new RefusedException(Reply.Failure.Kind.UNAVAILABLE, why);
        });
        return serving.join();
    }

    Optional<Session> sessionIfAny() {
        return serving.isDone() ? Optional.of(serving.join()) : Optional.empty();
    }

    CompletableFuture<Session> serving() {
        return serving;
    }

    CompletableFuture<Boolean> ended() {
        return ended;
    }

    /** How many partitions the grid has lost with all their backups, since the catalog was last restored. */
    AtomicInteger losses() {
        return losses;
    }

    boolean isHalted() {
        return halted;
    }

    void halt() {
        halted = true;
        ended.completeOnTimeout(true, LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Ends the member with an error, once it has left. */
    void refuse(RuntimeException reason, Runnable leave) {
        halted = true;
        try {
            leave.run();
        } finally {
            ended.completeExceptionally(reason);
        }
    }
}
