package io.geosieve.log;

import java.io.IOException;

/** A segment fails its checksum, which no further try will cure. */
public final class DamagedException extends IOException {
    private static final long serialVersionUID = 1;

    DamagedException(String message) {
        super(message);
    }
}
