package io.geosieve.node.http;

import io.geosieve.connection.RequestException;
import io.geosieve.model.Reply;
import io.geosieve.node.session.RefusedException;
import io.javalin.http.HttpStatus;
import java.util.concurrent.CancellationException;

/** A request is answered with an error. The message is one line for the user. */
final class HttpFailure extends RuntimeException {
    private final HttpStatus status;

    HttpFailure(HttpStatus status, String message) {
        super(message);
        this.status = status;
    }

    /** What a client is told of anything that was thrown while it was served. */
    static HttpFailure of(Throwable thrown) {
        if (thrown instanceof HttpFailure failure) {
            return failure;
        }
        if (thrown instanceof CancellationException) {
            return stopping();
        }
        Reply.Failure failure = thrown instanceof RequestException refused
                ? new Reply.Failure(refused.kind(), String.valueOf(refused.getMessage()))
                : RefusedException.explain(thrown);
        return of(failure);
    }

    static HttpFailure of(Reply.Failure failure) {
        return new HttpFailure(
                switch (failure.kind()) {
                    case USAGE -> HttpStatus.BAD_REQUEST;
                    case GONE -> HttpStatus.NOT_FOUND;
                    case FAILED -> HttpStatus.INTERNAL_SERVER_ERROR;
                    case IN_DOUBT -> HttpStatus.GATEWAY_TIMEOUT;
                    case UNAVAILABLE, BUSY -> HttpStatus.SERVICE_UNAVAILABLE;
                },
                failure.message());
    }

    static HttpFailure bad(String message) {
        return new HttpFailure(HttpStatus.BAD_REQUEST, message);
    }

    static HttpFailure stopping() {
        return new HttpFailure(HttpStatus.SERVICE_UNAVAILABLE, "the member is stopping");
    }

    HttpStatus status() {
        return status;
    }

    String text() {
        return String.valueOf(getMessage());
    }
}
