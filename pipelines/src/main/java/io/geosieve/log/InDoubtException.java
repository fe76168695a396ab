package io.geosieve.log;

import java.io.IOException;

/** The entries of a sync are either all in the log or none of them is. The next {@link LogWriter#open} settles which. */
public final class InDoubtException extends IOException {
    private static final long serialVersionUID = 1;

    InDoubtException(IOException cause) {
        super(cause.getMessage() == null ? cause.toString() : cause.getMessage(), cause);
    }
}
