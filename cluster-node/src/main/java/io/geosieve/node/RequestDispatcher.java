package io.geosieve.node;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.model.Call;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.Service;
import io.geosieve.node.config.Secrets;
import io.geosieve.node.session.MemberContext;
import io.geosieve.node.session.RefusedException;
import io.geosieve.state.MemoryPool;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Takes every request that reaches this member. It answers those about the cluster, and passes the rest to the session. */
final class RequestDispatcher implements Service {
    private static final Duration HALT_WAIT = Duration.ofSeconds(10);

    private final HazelcastInstance member;
    private final MemberContext site;
    private final MemberReadiness standing;
    private final Secrets secrets;

    RequestDispatcher(HazelcastInstance member, MemberContext site, MemberReadiness standing) {
        this.member = member;
        this.site = site;
        this.standing = standing;
        this.secrets = new Secrets(site.kafka());
    }

    @Override
    public Reply answer(Request request) {
        Reply reply;
        try {
            reply = dispatch(request);
        } catch (InterruptedException | RuntimeException | Error e) {
            reply = RefusedException.explain(e);
        }
        return reply instanceof Reply.Failure failure
                ? new Reply.Failure(failure.kind(), secrets.hide(failure.message()))
                : reply;
    }

    private Reply dispatch(Request request) throws InterruptedException {
        if (request instanceof Request.Probe probe) {
            return probe(probe.token());
        } else if (request instanceof Request.Status) {
            return new StatusReport(member, site, standing).page();
        } else if (request instanceof Request.Halt) {
            standing.halt();
            return Reply.Done.QUIETLY;
        } else if (request instanceof Request.Stop) {
            return new Reply.Done("", standing.session().stop(this::haltAll));
        }
        return standing.session().answer(request);
    }

    private Reply probe(@Nullable String token) {
        if (token != null && site.dir().sees(token)) {
            return Reply.Done.QUIETLY;
        }
        return site.dir()
                .problem()
                .or(() -> token == null ? standing.obstacle() : Optional.empty())
                .<Reply>map(why -> new Reply.Failure(Reply.Failure.Kind.UNAVAILABLE, why))
                .orElse(
                        token == null
                                ? new Reply.Done(MemoryPool.PROCESS.describe(), List.of())
                                : new Reply.Failure(
                                        Reply.Failure.Kind.FAILED,
                                        site.dir().root().toString()));
    }

    private void haltAll() {
        List<Future<Reply>> halts = member.getCluster().getMembers().stream()
                .filter(other -> !other.localMember())
                .map(other -> Call.send(member, other, new Request.Halt()))
                .toList();
        halts.forEach(halt -> StatusReport.await(halt, HALT_WAIT));
        standing.halt();
    }
}
