package io.geosieve.operator;

import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the rows of a plan, on one thread. It may block. */
@FunctionalInterface
public interface RowReceiver {
    /** The columns are those of {@link Output#cells}, and are valid only during the call. */
    void accept(Series[] columns, int rows);

    /** Event time has come this far. Rows that this has made due may still follow, until the plan takes its next input. */
    default void advance(long watermark) {}

    /** Runs a pass whose rows are those of open windows, which later rows replace. */
    default void provisionally(Runnable pass) {
        pass.run();
    }

    /** For a receiver that wants each row as a list of its own. */
    static RowReceiver ofRows(ZoneId zone, Consumer<List<@Nullable Object>> receiver) {
        return (columns, rows) -> {
            for (int row = 0; row < rows; row++) {
                receiver.accept(Evaluators.row(columns, row, zone));
            }
        };
    }
}
