package io.geosieve.connector;

import io.geosieve.data.TimeUse;
import io.geosieve.expr.Expr;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.plan.ScanSource;
import java.util.List;

/** A source whose records are parsed by read options. */
public sealed interface TextSource extends ScanSource
        permits FileScanSource, HistoryScanSource, LiveSource, LogScanSource {
    ReadOptions read();

    TextSource with(ReadOptions other);

    /** Throws a usage error unless the stream has the columns that the options need. */
    void check();

    @Override
    default ScanSource reading(List<Expr.Input> columns) {
        return with(ScanColumns.reading(read(), columns));
    }

    @Override
    default ScanSource using(TimeUse use) {
        return with(read().toBuilder().timeUse(use).build());
    }
}
