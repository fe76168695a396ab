package io.geosieve.log;

import java.io.IOException;
import java.nio.file.Path;

/** Another writer has taken the log over, or the log is gone. The call stored nothing, and this writer is of no more use. */
public final class FencedException extends IOException {
    private static final long serialVersionUID = 1;

    FencedException(Path folder) {
        super("the log " + folder + " has another writer now, or is gone");
    }
}
