package io.geosieve.node.session;

import com.hazelcast.core.HazelcastInstanceNotActiveException;
import com.hazelcast.core.IndeterminateOperationStateException;
import com.hazelcast.core.OperationTimeoutException;
import com.hazelcast.spi.exception.RetryableException;
import com.hazelcast.splitbrainprotection.SplitBrainProtectionException;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.model.Reply;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.EntryFiles;
import io.geosieve.runtime.jet.RouteBook;

/** A request is not carried out, for a reason that is neither wrong usage nor bad input. */
public final class RefusedException extends RuntimeException {
    private final Reply.Failure.Kind kind;

    public RefusedException(Reply.Failure.Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    /** What a client is told of anything that was thrown while it was served. */
    public static Reply.Failure explain(Throwable thrown) {
        boolean passing = false;
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            String message = String.valueOf(cause.getMessage());
            if (cause instanceof RefusedException refusal) {
                return new Reply.Failure(refusal.kind, message);
            } else if (cause instanceof InputException) {
                return new Reply.Failure(
                        cause instanceof UsageException ? Reply.Failure.Kind.USAGE : Reply.Failure.Kind.FAILED,
                        message);
            } else if (cause instanceof Catalog.BusyException) {
                return new Reply.Failure(Reply.Failure.Kind.BUSY, message);
            } else if (cause instanceof SplitBrainProtectionException) {
                return new Reply.Failure(Reply.Failure.Kind.UNAVAILABLE, "the cluster has no quorum");
            } else if (cause instanceof OutOfMemoryError) {
                return new Reply.Failure(
                        Reply.Failure.Kind.FAILED, "the member is out of memory. Give it more, as in JAVA_OPTS=-Xmx8g");
            }
            passing |= isPassing(cause);
        }
        if (passing) {
            return new Reply.Failure(Reply.Failure.Kind.UNAVAILABLE, "members are joining or leaving");
        }
        System.getLogger(RefusedException.class.getName())
                .log(System.Logger.Level.ERROR, "a request has failed", thrown);
        return new Reply.Failure(Reply.Failure.Kind.FAILED, "internal error: " + thrown);
    }

    private static boolean isPassing(Throwable cause) {
        return cause instanceof HazelcastInstanceNotActiveException
                || cause instanceof RetryableException
                || cause instanceof OperationTimeoutException
                || cause instanceof IndeterminateOperationStateException
                || cause instanceof InterruptedException
                || cause instanceof EntryFiles.JoiningException
                || cause instanceof RouteBook.LostException;
    }
}
