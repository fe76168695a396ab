package io.geosieve.node.streams;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import io.geosieve.connector.kafka.KafkaWriter;
import io.geosieve.connector.rows.QueryLog;
import io.geosieve.connector.rows.RowLogs;
import io.geosieve.connector.stream.StreamLog;
import io.geosieve.error.InputException;
import io.geosieve.model.GridNames;
import io.geosieve.model.LogWatermark;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.RowPosition;
import io.geosieve.node.catalog.DataDir;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** A member's way to the logs of the plans' rows. Thread-safe. */
public final class QueryRows {
    /** A log may be made this long before the catalog has its plan, and is read this long after the plan's end. */
    private static final Duration GRACE = Duration.ofSeconds(30);

    private final HazelcastInstance member;
    private final DataDir dir;
    private final RowLogs logs;

    QueryRows(HazelcastInstance member, DataDir dir) {
        this.member = member;
        this.dir = dir;
        logs = new RowLogs(dir.root().resolve(DataDir.ROWS));
    }

    /** Empty if the plan has no log, as soon after its end. */
    public Optional<Reply.Chunks> read(Request.Read request) {
        return ofLog(() -> logs.read(request, ends().get(request.plan())));
    }

    /** Where the plan's next row will be. */
    public RowPosition end(String plan) {
        return ofLog(() -> logs.end(plan, ends().get(plan))).orElse(RowPosition.START);
    }

    /** Deletes the logs of plans that have ended. Call it often, on one member, with the plans of the catalog. */
    public void sweep(Set<String> plans) {
        try {
            dir.checkAnswers();
            logs.sweep(plans, GRACE);
        } catch (IOException | UncheckedIOException | InputException e) {
            System.getLogger(QueryRows.class.getName()).log(System.Logger.Level.DEBUG, "the next sweep tries again", e);
        }
    }

    RowLogs logs() {
        return logs;
    }

    /** The plan's log, as the source of a stream. */
    StreamLog log(String plan) {
        IMap<String, LogWatermark> watermarks = member.getMap(GridNames.LOG_WATERMARKS);
        return new QueryLog(logs.rows(plan), () -> Optional.ofNullable(watermarks.get(plan)));
    }

    void create(String plan) {
        dir.change(() -> logs.rows(plan).create());
    }

    /** Throws if the end of a paused plan would lose rows that Kafka has not taken. */
    void checkWrittenToKafka(String plan) {
        if (ofLog(() -> KafkaWriter.isBehind(plan, logs)).orElse(false)) {
            throw new InputException("the query has rows that are not in Kafka yet, and a replacement would lose them."
                    + " SHOW QUERIES tells why. Try again once they are written, or give them up with DROP QUERY");
        }
    }

    private interface Reading<T> {
        T get() throws IOException;
    }

    private <T> Optional<T> ofLog(Reading<T> reading) {
        dir.hang().ifPresent(problem -> {
            throw new InputException(problem);
        });
        try {
            return Optional.of(reading.get());
        } catch (NoSuchFileException e) {
            // Only a folder that is there can lack a log.
            if (Files.isDirectory(dir.root().resolve(DataDir.ROWS))) {
                return Optional.empty();
            }
            throw failure(e);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private InputException failure(IOException cause) {
        return new InputException(
                "the rows of queries cannot be read from the data-dir " + dir.root() + ": " + cause.getMessage(),
                cause);
    }

    private IMap<String, RowPosition> ends() {
        return member.getMap(GridNames.LOG_ENDS);
    }
}
