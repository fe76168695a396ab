package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastException;
import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.kafka.KafkaWriter;
import io.geosieve.connector.rows.RowAppender;
import io.geosieve.data.Series;
import io.geosieve.expr.Evaluators;
import io.geosieve.model.GridNames;
import io.geosieve.model.LogWatermark;
import io.geosieve.model.PlanProgress;
import io.geosieve.model.RowPosition;
import io.geosieve.operator.RowReceiver;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.Reservation;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Takes a continuous plan's rows into its log, wakes the subscribers, and has the log copied to Kafka. For the merge's thread. */
final class RowOutput implements RowReceiver, AutoCloseable {
    /**
     * Rows that were in the log at the start are expected again until this many reports, twice a second, have found the plan at
     * the head of its streams. One that never came, such as a record that was late this time, must not hide an equal row for ever.
     */
    private static final int REPORTS_UNTIL_FORGETTING = 1200;

    private static final long HEAD_MILLIS = 5000;

    private static final Executor DISK = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "geosieve-rows");
        thread.setDaemon(true);
        return thread;
    });

    private final HazelcastInstance member;
    private final String id;
    private final ZoneId zone;
    private final boolean shared;
    private final RowAppender log;
    private final Reservation memory;
    private final @Nullable KafkaWriter kafka;
    private boolean provisional;
    private long watermark = Long.MIN_VALUE;
    private Optional<LogWatermark> announced = Optional.empty();
    private int reportsAtHead;

    RowOutput(HazelcastInstance member, StreamPlan plan, byte[] saved, MemoryAccount account) {
        memory = account.reserve("rows that wait for the disk", "Ask for fewer or narrower rows");
        StreamHost host = StreamHost.of(member);
        this.member = member;
        id = plan.id();
        zone = plan.plan().zone();
        shared = plan.plan().isShared();
        log = new RowAppender(
                host.rowLogs().rows(id), plan.limits(), plan.plan().keyColumns(), shared, saved, DISK, this::announce);
        kafka = plan.target()
                .map(target -> new KafkaWriter(target, host.rowLogs(), host.connections()))
                .orElse(null);
    }

    @Override
    public void accept(Series[] columns, int rows) {
        int last = columns.length - 1;
        for (int row = 0; row < rows; row++) {
            List<@Nullable Object> cells = Evaluators.row(columns, row, zone);
            log.add(shared ? cells.subList(0, last) : cells, shared ? columns[last].integer(row) : 0, provisional);
            memory.resize(log.bytes());
        }
        log.step();
    }

    @Override
    public void advance(long time) {
        watermark = provisional ? watermark : Math.max(watermark, time);
    }

    @Override
    public void provisionally(Runnable pass) {
        provisional = true;
        pass.run();
        provisional = false;
    }

    /** Passes on what is due, and tells whether there is room for more rows. Call it between the plan's inputs. */
    boolean drain() {
        log.advance(watermark);
        log.step();
        memory.resize(log.bytes());
        return log.hasRoom();
    }

    /** Rows that Kafka will never get. */
    Optional<String> loss() {
        return Optional.ofNullable(kafka).flatMap(KafkaWriter::loss);
    }

    /** Adds its own problem, if it has one, to the progress that is about to be reported. */
    PlanProgress report(PlanProgress progress) {
        boolean atHead = progress.problem() == null
                && progress.lagMillis() < HEAD_MILLIS
                && log.problem().isEmpty();
        if (atHead && ++reportsAtHead == REPORTS_UNTIL_FORGETTING) {
            log.forgetRepeats();
        }
        Optional<LogWatermark> now = log.watermark();
        if (now.isPresent() && !now.equals(announced)) {
            announced = now;
            member.getMap(GridNames.LOG_WATERMARKS).set(id, now.get());
        }
        Optional<String> ofKafka = Optional.ofNullable(kafka).flatMap(KafkaWriter::problem);
        return log.problem()
                .or(() -> Optional.ofNullable(progress.problem()))
                .or(() -> ofKafka)
                .map(progress::with)
                .orElse(progress);
    }

    byte[] save() {
        return log.save();
    }

    @Override
    public void close() {
        try {
            log.close();
        } finally {
            if (kafka != null) {
                kafka.close();
            }
        }
    }

    /** Subscribers also look for rows by themselves, so this may fail. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void announce(RowPosition end) {
        try {
            member.getMap(GridNames.LOG_ENDS).setAsync(id, end);
        } catch (HazelcastException | IllegalStateException e) {
            System.getLogger(RowOutput.class.getName()).log(System.Logger.Level.DEBUG, "the grid did not answer", e);
        }
    }
}
