package io.geosieve.connector.kafka;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.rows.RowEntry;
import io.geosieve.connector.rows.RowLogs;
import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.error.InputException;
import io.geosieve.log.FencedException;
import io.geosieve.log.Log;
import io.geosieve.log.LogEntry;
import io.geosieve.log.LogReader;
import io.geosieve.log.LogWriter;
import io.geosieve.model.RowCodec;
import io.geosieve.model.RowPosition;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Copies a plan's log of rows to a topic, on a thread of its own, so that each row is in exactly one committed transaction.
 *
 * <p>It notes a transaction's rows in a log of commits before it commits, and the outcome before it begins the next. So after
 * any failure at most the last transaction is in doubt, and the brokers tell how that one ended. Offsets of a consumer group
 * would do the same, but need further ACLs, and expire.
 */
public final class KafkaWriter implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(KafkaWriter.class.getName());
    private static final int TRANSACTION_BYTES = 2 << 20;
    private static final int SEGMENT_BYTES = 64 << 10;

    /** Rows in quick succession share a transaction. */
    private static final Duration INTERVAL = Duration.ofMillis(200);

    private static final Duration RETRY_INTERVAL = Duration.ofSeconds(1);
    private static final Duration SEND_PATIENCE = Duration.ofSeconds(10);
    private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(5);

    private final Target target;
    private final Connections connections;
    private final Log rows;
    private final Log commits;
    private final LogWriter commitWriter;
    private final Thread thread;
    private final CountDownLatch closing = new CountDownLatch(1);
    private volatile @Nullable String problem;
    private volatile boolean takenOver;
    private volatile Commit commit = new Commit(RowPosition.START, RowPosition.START, 0);

    /** Where a plan's rows go, and in which form. */
    public record Target(String plan, KafkaTopic topic, RowMessages messages) {
        /** The prefix is the one that users' ACLs allow. */
        String transactionalId() {
            return "jet.job-geosieve." + plan;
        }

        /** Throws {@link InputException} if the rows could never be written. */
        public void check(Topics topics) {
            topics.checkWritable(topic, transactionalId(), messages.hasKeys());
        }
    }

    /** Begins at once. */
    public KafkaWriter(Target target, RowLogs logs, Connections connections) {
        this.target = target;
        this.connections = connections;
        rows = logs.rows(target.plan());
        commits = logs.commits(target.plan());
        commitWriter = commits.writer(SEGMENT_BYTES);
        thread = new Thread(this::run, "geosieve-kafka-" + target.plan());
        thread.setDaemon(true);
        thread.start();
    }

    /** Whether the plan writes to Kafka, and its log has rows that are not known to be there. */
    public static boolean isBehind(String plan, RowLogs logs) throws IOException {
        Log commits = logs.commits(plan);
        return commits.exists()
                && Commit.last(commits).done().offset() < logs.rows(plan).end();
    }

    /**
     * What keeps rows from the topic now.
     *
     * @throws InputException if another job has taken the writing over
     */
    public Optional<String> problem() {
        if (takenOver) {
            throw new InputException("another job has taken over the writing to " + target.topic());
        }
        return Optional.ofNullable(problem)
                .map(why -> "its rows wait in its log until they can be written to Kafka. " + why);
    }

    /** The rows that will never be in the topic. */
    public Optional<String> loss() {
        long lost = commit.lost();
        return lost == 0
                ? Optional.empty()
                : Optional.of(
                        target.topic() + ": " + lost
                                + " rows are missing from the topic, since the query's log dropped them before the brokers took them");
    }

    /** Writes the rest of the log first, if that is quickly done. */
    @Override
    public void close() {
        closing.countDown();
        try {
            if (problem == null) {
                thread.join(CLOSE_PATIENCE.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            thread.interrupt();
        }
    }

    private void run() {
        try {
            do {
                attempt();
            } while (!takenOver && !closing.await(RETRY_INTERVAL.toNanos(), TimeUnit.NANOSECONDS));
        } catch (InterruptedException e) {
            LOG.log(System.Logger.Level.DEBUG, "the next job goes on from the last commit", e);
        }
    }

    private void attempt() throws InterruptedException {
        try {
            recover();
            Properties properties = connections.ofProducer(target.topic());
            properties.put("transactional.id", target.transactionalId());
            KafkaProducer<String, String> producer = new KafkaProducer<>(properties);
            try {
                producer.initTransactions();
                copy(producer);
            } finally {
                producer.close(Duration.ZERO);
            }
        } catch (IOException e) {
            takenOver = e instanceof FencedException && commits.exists();
            report("The data-dir cannot be used: " + e.getMessage());
        } catch (ExecutionException | TimeoutException | RuntimeException | OutOfMemoryError e) {
            report(connections.explain(target.topic(), e));
        }
    }

    /** This comes before the producer is made, which makes the brokers forget the last transaction. */
    private void recover() throws IOException {
        commits.create();
        commitWriter.open();
        commit = Commit.last(commits);
        if (!commit.sent().equals(commit.done())) {
            note(commit.settled(new Topics(connections).wasCommitted(target.topic(), target.transactionalId())));
        }
    }

    /** Returns once it is closed and at the end of the log. */
    private void copy(KafkaProducer<String, String> producer)
            throws IOException, InterruptedException, ExecutionException, TimeoutException {
        LogReader reader = rows.reader(commit.done().offset());
        while (true) {
            boolean last = closing.getCount() == 0;
            List<LogEntry> entries = reader.read(TRANSACTION_BYTES);
            long bytes =
                    entries.stream().mapToLong(entry -> entry.bytes().limit()).sum();
            if (!entries.isEmpty()) {
                write(producer, entries);
            }
            problem = null;
            if (last && entries.isEmpty()) {
                return;
            } else if (bytes < TRANSACTION_BYTES / 2) {
                closing.await(INTERVAL.toNanos(), TimeUnit.NANOSECONDS);
            }
        }
    }

    private void write(KafkaProducer<String, String> producer, List<LogEntry> entries)
            throws IOException, InterruptedException, ExecutionException, TimeoutException {
        RowMessages messages = target.messages();
        List<Future<RecordMetadata>> sends = new ArrayList<>();
        Commit next = null;
        producer.beginTransaction();
        for (LogEntry entry : entries) {
            RowEntry logged = RowEntry.of(entry.bytes());
            RowPosition from = new RowPosition(entry.offset(), logged.firstRow());
            RowPosition to = new RowPosition(entry.offset() + 1, logged.endRow());
            next = next != null
                    ? new Commit(next.done(), to, next.lost())
                    : new Commit(
                            from,
                            to,
                            commit.lost() + commit.done().rowsUntil(from).orElse(0));
            for (List<@Nullable Object> row : RowCodec.decode(logged.rows())) {
                if (messages.hasMessage(row)) {
                    Future<RecordMetadata> send = producer.send(new ProducerRecord<>(
                            target.topic().topic(), messages.key(row).orElse(null), messages.value(row)));
                    // A send that cannot even begin waits first, and then fails only its future.
                    if (send.isDone()) {
                        send.get();
                    }
                    sends.add(send);
                }
            }
        }
        for (Future<RecordMetadata> send : sends) {
            send.get(SEND_PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
        }
        note(requireNonNull(next));
        producer.commitTransaction();
        note(next.settled(true));
        commitWriter.trim(Duration.ofDays(1), SEGMENT_BYTES, commitWriter.end() - 1);
    }

    private void note(Commit next) throws IOException {
        commitWriter.append(next.toBytes());
        commitWriter.sync();
        commit = next;
    }

    private void report(String why) {
        if (problem == null && closing.getCount() > 0) {
            LOG.log(System.Logger.Level.WARNING, "the rows of " + target.plan() + " wait for Kafka. " + why);
        }
        problem = why;
    }
}
