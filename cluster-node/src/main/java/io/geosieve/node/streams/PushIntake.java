package io.geosieve.node.streams;

import static java.util.Objects.requireNonNull;

import com.hazelcast.cluster.Member;
import com.hazelcast.core.HazelcastException;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.topic.ITopic;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.push.GroupCommit;
import io.geosieve.connector.push.PushBufferMigration;
import io.geosieve.connector.push.PushLog;
import io.geosieve.connector.push.PushWriter;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.error.InputException;
import io.geosieve.grid.GridConfig;
import io.geosieve.model.Call;
import io.geosieve.model.GridNames;
import io.geosieve.model.PushBatch;
import io.geosieve.model.Reply;
import io.geosieve.model.Reply.Failure.Kind;
import io.geosieve.model.Request;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.runtime.jet.Histories;
import io.geosieve.sql.StreamDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A member's door to the logs of the push streams. The oldest member writes them, and the others pass their batches on to
 * it. Should two members each take itself for the oldest, the log fences one. Thread-safe.
 */
public final class PushIntake implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(PushIntake.class.getName());
    private static final String FOLDER = "pushed";
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration PATIENCE_WITH_MEMBER = PATIENCE.plusSeconds(5);

    private final HazelcastInstance member;
    private final DataDir dir;
    private final StreamFiles files;
    private final Histories histories;
    private final ITopic<String> commits;
    private final Map<String, Writing> writing = new ConcurrentHashMap<>();
    private final Map<String, PushLog> logs = new ConcurrentHashMap<>();
    private final Set<String> troubled = ConcurrentHashMap.newKeySet();
    private final ExecutorService writers = Executors.newCachedThreadPool(PushIntake::daemon);
    private final ScheduledExecutorService rounds = Executors.newSingleThreadScheduledExecutor(PushIntake::daemon);

    private record Writing(PushWriter writer, GroupCommit groups) {}

    PushIntake(HazelcastInstance member, DataDir dir, StreamFiles files, Histories histories) {
        this.member = member;
        this.dir = dir;
        this.files = files;
        this.histories = histories;
        commits = member.getTopic(GridNames.PUSH_COMMITS);
        commits.addMessageListener(
                commit -> log(commit.getMessageObject()).log().wake());
    }

    /** Makes the log of a push stream, unless it has one. Call it under the catalog's lock. */
    public void create(StreamSource source) {
        PushLog log = log(source.id());
        Optional<byte[]> buffer = log.log().exists() ? Optional.empty() : files.readPushBuffer(source.id());
        dir.change(() -> {
            dir.folder(FOLDER);
            if (buffer.isPresent()) {
                PushBufferMigration.migrate(buffer.get(), log);
            }
            log.log().create();
        });
        files.deletePushBuffer(source.id());
    }

    /** Deletes the logs of all other streams, as a member that died in a DROP leaves them. Call it under the catalog's lock. */
    public void deleteAllBut(Set<String> streamIds) {
        Set<Path> kept = streamIds.stream().map(id -> newLog(id).folder()).collect(Collectors.toSet());
        dir.change(() -> {
            try (Stream<Path> folders = Files.list(dir.folder(FOLDER))) {
                for (Path folder : folders.filter(each -> !kept.contains(each)).toList()) {
                    DataDir.delete(folder);
                }
            }
        });
    }

    /** Replies that it is done once the batch is on the disk. A failure has stored nothing, unless it is in doubt. */
    public Reply push(String name, StreamSource source, PushBatch batch) {
        return oldest().localMember() ? append(source, batch) : askOldest(new Request.Append(name, source.id(), batch));
    }

    /** Replies that it is done once all that the log has is in segments that nobody writes to. */
    public Reply seal(String name, StreamSource source) {
        if (!oldest().localMember()) {
            return askOldest(new Request.Seal(name, source.id()));
        }
        dir.change(writing(source).writer()::seal);
        return Reply.Done.QUIETLY;
    }

    private Reply askOldest(Request request) {
        try {
            return Call.send(member, oldest(), request).get(PATIENCE_WITH_MEMBER.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Reply.Failure(Kind.IN_DOUBT, "the member is stopping");
        } catch (ExecutionException | TimeoutException | HazelcastException | RejectedExecutionException e) {
            return new Reply.Failure(Kind.IN_DOUBT, "the member that writes the stream's log has not answered");
        }
    }

    /** As {@link #push}, but it passes nothing on. */
    public Reply append(StreamSource source, PushBatch batch) {
        return oldest().localMember() && !rounds.isShutdown()
                ? writing(source).groups().append(batch, PATIENCE)
                : new Reply.Failure(Kind.UNAVAILABLE, "members are joining or leaving");
    }

    /** From now on the logs of these streams are kept open, and within their retention. */
    @SuppressWarnings("FutureReturnValueIgnored") // A round catches what it throws.
    public void keep(Supplier<List<StreamDefinition>> streams) {
        Runnable round = () -> JobSupervisor.attempt(() -> maintain(streams));
        // After a power cut, readers see the last batches only once a writer has opened the log.
        round.run();
        rounds.scheduleWithFixedDelay(round, 1, 1, TimeUnit.SECONDS);
    }

    @Override
    public void close() {
        rounds.shutdown();
        writing.clear();
    }

    public PushLog log(String streamId) {
        return logs.computeIfAbsent(streamId, this::newLog);
    }

    void drop(String streamId) {
        writing.remove(streamId);
        dir.change(log(streamId).log()::delete);
    }

    private PushLog newLog(String streamId) {
        return new PushLog(dir.root().resolve(FOLDER), streamId);
    }

    private Member oldest() {
        return member.getCluster().getMembers().iterator().next();
    }

    private Writing writing(StreamSource source) {
        return writing.computeIfAbsent(source.id(), id -> {
            PushWriter writer = new PushWriter(log(id), source.push());
            return new Writing(writer, new GroupCommit(group -> announce(id, writer.commit(group)), writers));
        });
    }

    /** Wakes the readers on the other members. They also look by themselves, so a lost message only delays them. */
    private List<Reply> announce(String streamId, List<Reply> replies) {
        JobSupervisor.attempt(() -> {
            if (member.getCluster().getMembers().size() > 1) {
                commits.publishAsync(streamId);
            }
        });
        return replies;
    }

    private void maintain(Supplier<List<StreamDefinition>> streams) {
        boolean onDuty = oldest().localMember() && GridConfig.hasQuorum(member);
        if (!onDuty) {
            writing.clear();
        }
        // Taken before the catalog is read, so that a stream that is made meanwhile is not among them.
        Set<String> gone = new HashSet<>(logs.keySet());
        for (StreamDefinition stream : streams.get()) {
            gone.remove(requireNonNull(stream.source()).id());
            if (onDuty && !rounds.isShutdown()) {
                maintain(stream, requireNonNull(stream.source()));
            }
        }
        Stream.of(writing.keySet(), logs.keySet(), troubled).forEach(ids -> ids.removeAll(gone));
    }

    private void maintain(StreamDefinition stream, StreamSource source) {
        try {
            writing(source).writer().maintain(source.push(), neededByHistory(stream, log(source.id())));
            troubled.remove(source.id());
        } catch (IOException | InputException e) {
            // A stream that was dropped a moment ago has no log.
            if (log(source.id()).log().exists() && troubled.add(source.id())) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "the log of " + stream.name() + " cannot be kept up: " + e.getMessage());
            }
        }
    }

    private long neededByHistory(StreamDefinition stream, PushLog log) {
        HistoryPlan plan = stream.history();
        return plan == null
                ? Long.MAX_VALUE
                : histories.of(plan).manifest().tails().values().stream()
                        .mapToLong(tail -> log.offsetOf(tail.position()))
                        .min()
                        .orElse(0);
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "geosieve-push-log");
        thread.setDaemon(true);
        return thread;
    }
}
