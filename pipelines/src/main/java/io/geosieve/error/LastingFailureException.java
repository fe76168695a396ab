package io.geosieve.error;

/** A continuous query has failed in a way that starting it again cannot cure. The message says what can. */
public final class LastingFailureException extends InputException {
    public LastingFailureException(String message) {
        super(message);
    }

    public LastingFailureException(String message, Throwable cause) {
        super(message, cause);
    }
}
