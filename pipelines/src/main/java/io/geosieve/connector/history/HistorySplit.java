package io.geosieve.connector.history;

import java.io.Serializable;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A row group of a scan, as one member hands it to another. It names an immutable file, so the reader needs no view of the history.
 *
 * @param sequence its number among the blocks of the scan
 * @param times judged after any shift
 * @param shift null unless it stands for the earlier side of a comparison
 */
public record HistorySplit(
        long sequence,
        RowGroup rows,
        Extent times,
        @Nullable Shift shift) implements Serializable {
    /** These columns of those pages of a part's row group that may have records of the extent. */
    record RowGroup(String part, int group, Extent wanted, int[] columns) implements Serializable {
        Records read(PartFiles files, HistoryPlan plan) {
            return files.of(part, plan.entity()).read(group, wanted, OptionalLong.empty(), columns);
        }
    }
}
