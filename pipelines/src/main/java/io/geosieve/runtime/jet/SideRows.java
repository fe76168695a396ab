package io.geosieve.runtime.jet;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.operator.RowReceiver;
import io.geosieve.plan.Plan;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Copies of the side inputs that a one-time query has computed, for the members that help with its scan. */
final class SideRows {
    /** Sending more to each member would cost about what they save. */
    private static final long MOST_BYTES = 8 << 20;

    private final Map<String, RowBatch.Builder> rows = new HashMap<>();
    private long bytes;

    /** A receiver that also keeps the side input's rows here. */
    RowReceiver keeping(Plan side, RowReceiver receiver) {
        RowBatch.Builder copy = new RowBatch.Builder(side.root().cells().size());
        rows.put(side.id(), copy);
        return (columns, size) -> {
            bytes += RowBatch.bytes(columns, size) + (long) Series.BYTES_PER_ROW * size * columns.length;
            if (bytes <= MOST_BYTES) {
                copy.add(columns, 0, size);
            }
            receiver.accept(columns, size);
        };
    }

    /** By the id of each side's plan. Empty if they are too large. */
    Optional<Map<String, byte[]>> take() {
        if (bytes > MOST_BYTES) {
            return Optional.empty();
        }
        Map<String, byte[]> all = new HashMap<>();
        rows.forEach((id, copy) -> all.put(id, copy.take().toBytes()));
        return Optional.of(all);
    }
}
