package io.geosieve.client;

import io.geosieve.connection.RequestException;
import java.util.function.Supplier;

/**
 * A call has failed. The message is one line that says what was wrong and what to do. An exception of this very class
 * means that the request was sound, but a file, a broker or the members' data-dir let it down.
 */
public sealed class GeoSieveException extends RuntimeException permits InvalidRequestException, UnavailableException {
    GeoSieveException(String message) {
        super(message);
    }

    static <T> T translating(Supplier<T> call) {
        try {
            return call.get();
        } catch (RequestException e) {
            throw of(e, "");
        }
    }

    static GeoSieveException of(RequestException failure, String remark) {
        String message = failure.getMessage() + remark;
        return switch (failure.kind()) {
            case USAGE, GONE -> new InvalidRequestException(message);
            case UNAVAILABLE, BUSY, IN_DOUBT -> new UnavailableException(message);
            case FAILED -> new GeoSieveException(message);
        };
    }
}
