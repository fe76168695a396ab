package io.geosieve.model;

import com.hazelcast.cluster.Member;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The task that carries a request to a member's {@link Service}. */
public final class Call implements Callable<Reply>, HazelcastInstanceAware {
    /** The executor of statements, which may take long. Its name exempts it from the quorum. */
    public static final String STATEMENTS = "geosieve-statements";

    /** The executor of pushes, so that no other request holds up records. */
    public static final String PUSHES = "geosieve-pushes";

    /** The executor of subscribers' reads, so that a slow disk holds up no other request. */
    public static final String READS = "geosieve-reads";

    /** The executor of all else. */
    public static final String REQUESTS = "geosieve-requests";

    private final Request request;
    private @Nullable HazelcastInstance member;

    Call(Request request) {
        this.request = request;
    }

    /** Sends a request from a client or a member. */
    public static Future<Reply> send(HazelcastInstance from, Member to, Request request) {
        boolean slow = request instanceof Request.Execute
                || request instanceof Request.Upload
                || request instanceof Request.Fetch;
        String executor = request instanceof Request.Push || request instanceof Request.Append
                ? PUSHES
                : request instanceof Request.Read ? READS : slow ? STATEMENTS : REQUESTS;
        return from.getExecutorService(executor).submitToMember(new Call(request), to);
    }

    Request request() {
        return request;
    }

    @Override
    public void setHazelcastInstance(HazelcastInstance member) {
        this.member = member;
    }

    @Override
    public Reply call() {
        return Objects.requireNonNull(member).getUserContext().get(Service.KEY) instanceof Service service
                ? service.answer(request)
                : new Reply.Failure(Reply.Failure.Kind.UNAVAILABLE, "the member is starting");
    }
}
