package io.geosieve.connector.kafka;

import io.geosieve.log.Log;
import io.geosieve.log.LogEntry;
import io.geosieve.model.RowPosition;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

/**
 * How far a plan's rows are in Kafka: an entry of its log of commits, of which only the last counts.
 *
 * @param done the rows before this are committed
 * @param sent the rows from {@code done} up to this are in the last transaction, which may or may not have been committed
 * @param lost how many rows retention deleted before they were sent
 */
record Commit(RowPosition done, RowPosition sent, long lost) {
    /** The last of the log's entries. */
    static Commit last(Log commits) throws IOException {
        long end = commits.exists() ? commits.end() : 0;
        List<LogEntry> entries = end == 0 ? List.of() : commits.reader(end - 1).read(1);
        if (entries.isEmpty()) {
            return new Commit(RowPosition.START, RowPosition.START, 0);
        }
        ByteBuffer in = entries.get(entries.size() - 1).bytes();
        return new Commit(
                new RowPosition(in.getLong(), in.getLong()), new RowPosition(in.getLong(), in.getLong()), in.getLong());
    }

    byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(5 * Long.BYTES);
        Stream.of(done, sent).forEach(position -> out.putLong(position.offset()).putLong(position.row()));
        return out.putLong(lost).array();
    }

    /** When the outcome of the transaction is known. */
    Commit settled(boolean committed) {
        return committed ? new Commit(sent, sent, lost) : new Commit(done, done, lost);
    }
}
