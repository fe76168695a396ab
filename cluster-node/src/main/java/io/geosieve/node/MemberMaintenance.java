package io.geosieve.node;

import com.hazelcast.cluster.Member;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.LifecycleEvent;
import com.hazelcast.internal.serialization.SerializationService;
import com.hazelcast.spi.impl.SerializationServiceSupport;
import io.geosieve.error.InputException;
import io.geosieve.model.Call;
import io.geosieve.model.Heading;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.node.catalog.EntryFiles;
import io.geosieve.node.session.MemberContext;
import io.geosieve.node.session.RefusedException;
import io.geosieve.node.session.Session;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One thread that brings a member into service, and from then on clears up after clients and members that are gone. */
final class MemberMaintenance implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(MemberMaintenance.class.getName());
    private static final Duration TICK = Duration.ofMillis(200);
    private static final Duration PROBE_WAIT = Duration.ofSeconds(5);
    private static final Duration REPAIR_INTERVAL = Duration.ofHours(1);
    private static final Duration RETRY_INTERVAL = Duration.ofSeconds(2);

    private final HazelcastInstance member;
    private final MemberContext site;
    private final EntryFiles files;
    private final MemberReadiness standing;
    private final CountDownLatch closing = new CountDownLatch(1);
    private volatile boolean admitted;
    private @Nullable Session session;
    private Set<Member> known = Set.of();
    private long repairDueNanos = System.nanoTime() + REPAIR_INTERVAL.toNanos();
    private String lastComplaint = "";

    MemberMaintenance(HazelcastInstance member, MemberContext site, EntryFiles files, MemberReadiness standing) {
        this.member = member;
        this.site = site;
        this.files = files;
        this.standing = standing;
    }

    /** The consumer is called once, before the member serves. */
    void start(Consumer<Session> onSession) {
        member.getPartitionService().addPartitionLostListener(event -> {
            if (event.allReplicasInPartitionLost()) {
                standing.losses().incrementAndGet();
            }
        });
        member.getLifecycleService().addLifecycleListener(event -> {
            if (event.getState() == LifecycleEvent.LifecycleState.MERGED) {
                admitted = false;
            }
        });
        Thread thread = new Thread(() -> run(onSession), "geosieve-upkeep");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        closing.countDown();
    }

    private void run(Consumer<Session> onSession) {
        try {
            do {
                try {
                    tick(onSession);
                } catch (RuntimeException e) {
                    handle(e);
                }
            } while (!standing.ended().isDone() && !closing.await(TICK.toMillis(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException | Error e) {
            standing.ended().completeExceptionally(e);
        } finally {
            if (session != null && standing.sessionIfAny().isEmpty()) {
                session.close();
            }
        }
    }

    private void tick(Consumer<Session> onSession) {
        // It is asked, since Hazelcast tells no listener when it shuts down by itself.
        if (!member.getLifecycleService().isRunning() && !standing.isHalted()) {
            standing.refuse(
                    new InputException("the grid has shut this member down. Run with --verbose to see why"), () -> {});
            return;
        }
        noteMembers();
        standing.sessionIfAny().ifPresent(Session::expireCursors);
        if (standing.isHalted() || !isAdmitted()) {
            return;
        }
        Optional<String> noQuorum = standing.missingQuorum();
        if (noQuorum.isPresent()) {
            complain(noQuorum.get());
            // So many members may have taken every copy of something with them.
            standing.losses().compareAndSet(0, standing.serving().isDone() ? 1 : 0);
            return;
        }
        Session current = session;
        if (current == null) {
            shareSchemas();
            current = new Session(member, site, files);
            session = current;
            onSession.accept(current);
        }
        int losses = standing.losses().get();
        boolean oldest = known.iterator().next().localMember();
        if (!standing.serving().isDone() || losses > 0 || (oldest && System.nanoTime() - repairDueNanos >= 0)) {
            repairDueNanos = System.nanoTime() + RETRY_INTERVAL.toNanos();
            current.restore(losses > 0);
            repairDueNanos = System.nanoTime() + REPAIR_INTERVAL.toNanos();
            standing.losses().addAndGet(-losses);
            standing.serving().complete(current);
            lastComplaint = "";
        }
        current.sweep(oldest);
    }

    /**
     * Hazelcast shares a type's schema when the type is first written. If that were on the small side of a split, the others
     * could not read its replies just after the merge, and a request that they had passed on would never be answered.
     */
    private void shareSchemas() {
        SerializationService serialization = ((SerializationServiceSupport) member).getSerializationService();
        serialization.toData(Reply.Done.QUIETLY);
        serialization.toData(new Reply.Failure(Reply.Failure.Kind.UNAVAILABLE, ""));
        serialization.toData(new Reply.Page(new Heading(List.of(), List.of(), null), new byte[0], null, List.of()));
    }

    private void noteMembers() {
        Set<Member> now = member.getCluster().getMembers();
        if (!now.equals(known)) {
            if (!now.containsAll(known)) {
                repairDueNanos = System.nanoTime(); // It may have died in the middle of a statement.
            }
            known = now;
            lastComplaint = "";
            if (!site.embedded() && !standing.isHalted()) {
                LOG.log(
                        System.Logger.Level.INFO,
                        "members: " + now.stream().map(MemberReadiness::address).collect(Collectors.joining(", ")));
            }
        }
    }

    /** The oldest member's folder is the cluster's. A copy of it does not pass, since the file that it must see is new. */
    private boolean isAdmitted() {
        if (admitted) {
            return true;
        }
        Member oldest = known.iterator().next();
        Reply reply = oldest.localMember()
                ? Reply.Done.QUIETLY
                : site.dir()
                        .withProbe(token ->
                                StatusReport.await(Call.send(member, oldest, new Request.Probe(token)), PROBE_WAIT));
        if (!(reply instanceof Reply.Failure failure)) {
            files.admit();
            admitted = true;
        } else if (failure.kind() == Reply.Failure.Kind.FAILED) {
            refuse(new InputException("the data-dir " + site.dir().root() + " is not the one that the member "
                    + MemberReadiness.address(oldest) + " has at " + failure.message()
                    + ". All members need one shared folder"));
        } else {
            complain("waiting for the member " + MemberReadiness.address(oldest) + ": " + failure.message());
        }
        return admitted;
    }

    private void handle(RuntimeException thrown) {
        if (standing.isHalted()) {
            return;
        }
        Reply.Failure failure = RefusedException.explain(thrown);
        if (failure.kind() == Reply.Failure.Kind.FAILED && !standing.serving().isDone()) {
            refuse(thrown);
        } else if (failure.kind() != Reply.Failure.Kind.BUSY) {
            complain(failure.message());
        }
    }

    /** It may hold partitions by now, so it hands them back. */
    private void refuse(RuntimeException reason) {
        standing.refuse(reason, member::shutdown);
    }

    private void complain(String complaint) {
        if (!complaint.equals(lastComplaint)) {
            LOG.log(System.Logger.Level.WARNING, complaint);
        }
        lastComplaint = complaint;
    }
}
