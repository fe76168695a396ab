package io.geosieve.format.write;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes result rows in bounded memory. For one thread; failures are {@link java.io.UncheckedIOException}. */
public interface RowWriter {
    /** Takes one cell for each column. The list may be reused after the call. */
    void write(List<@Nullable Object> row);

    default void writeAll(List<List<@Nullable Object>> rows) {
        rows.forEach(this::write);
    }

    /** Ends the document and flushes it. The underlying writer stays open. */
    void finish();

    /** Shows the rows so far, for results that never end. The default suits a format that has no closing text. */
    default void flush() {
        finish();
    }
}
