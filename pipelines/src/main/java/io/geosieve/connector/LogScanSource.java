package io.geosieve.connector;

import io.geosieve.connector.push.PushLog;
import io.geosieve.connector.push.PushRecords;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.Rejects;
import java.util.Collections;
import java.util.List;

/**
 * What a push stream's log holds now. Only a DELETE reads that as an input that ends.
 *
 * @param until the offset up to which each partition is read; none to read all
 */
public record LogScanSource(StreamSource stream, ReadOptions read, List<Long> until) implements TextSource {
    public PushRecords open(PushLog log, Rejects rejects) {
        return new PushRecords(
                log,
                until.isEmpty() ? Collections.nCopies(stream.push().partitions(), log.end()) : until,
                () -> stream.textFormat(read).newReader(rejects));
    }

    @Override
    public TextSource with(ReadOptions other) {
        return new LogScanSource(stream, other, until);
    }

    @Override
    public void check() {
        stream.textFormat(read);
    }

    @Override
    public boolean ends() {
        return true;
    }

    @Override
    public String describe() {
        return "scan the log";
    }
}
