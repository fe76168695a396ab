package io.geosieve.node.streams;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.JetException;
import com.hazelcast.jet.Job;
import io.geosieve.connector.history.History;
import io.geosieve.connector.history.HistoryFolder;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.connector.history.Manifest;
import io.geosieve.connector.history.Part;
import io.geosieve.connector.stream.StreamLog;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.model.ScanHealth;
import io.geosieve.node.catalog.DataDir;
import io.geosieve.runtime.jet.Failures;
import io.geosieve.runtime.jet.Histories;
import io.geosieve.runtime.jet.HistoryJob;
import io.geosieve.runtime.jet.StreamJobs;
import io.geosieve.sql.Statements;
import io.geosieve.sql.StreamDefinition;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Begins and drops the histories of streams, and on the member that is on duty, sees to it that each has its job. Thread-safe. */
public final class HistorySupervisor implements AutoCloseable {
    static final String FOLDER = "history";

    private static final System.Logger LOG = System.getLogger(HistorySupervisor.class.getName());
    private static final long ROUND_MILLIS = 500;
    private static final int ROUNDS_PER_SWEEP = 60;
    private static final int ROUNDS_PER_PROBE = 10;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long FAILOVER_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final long END_SECONDS = 20;

    private final HazelcastInstance member;
    private final DataDir dir;
    private final Histories histories;
    private final PlanJobs jobs;
    private final Function<StreamSource, StreamLog> logs;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread made = new Thread(task, "geosieve-histories");
        made.setDaemon(true);
        return made;
    });
    private final Map<String, Reports> reports = new ConcurrentHashMap<>();
    private long ticks;
    private long rounds;

    private record Reports(long nanos, List<ScanHealth> all) {}

    HistorySupervisor(
            HazelcastInstance member,
            DataDir dir,
            Histories histories,
            PlanJobs jobs,
            Function<StreamSource, StreamLog> logs) {
        this.member = member;
        this.dir = dir;
        this.histories = histories;
        this.jobs = jobs;
        this.logs = logs;
    }

    /** Fixes where a stream's history starts, before the stream enters the catalog. No replacement may lose a history. */
    public void begin(StreamDefinition stream, @Nullable StreamDefinition replaced) {
        HistoryPlan plan = stream.history();
        HistoryPlan old = replaced == null ? null : replaced.history();
        if (replaced != null && old != null) {
            StreamSource was = requireNonNull(replaced.source());
            StreamSource now = stream.source();
            if (plan == null
                    || now == null
                    || !plan.equals(old)
                    || !Objects.equals(now.kafka(), was.kafka())
                    || now.format() != was.format()
                    || !stream.declared().equals(replaced.declared())) {
                throw new UsageException("the stream " + stream.name()
                        + " has a history, so a replacement may change only its retention, lateness, idle, start and the limits of its log. To delete the history, write "
                        + dropStatement(stream.name()));
            }
        } else if (plan != null) {
            StreamSource source = requireNonNull(stream.source());
            Manifest first = Manifest.first(jobs.starts().start(source));
            HistoryFolder folder = histories.of(plan).folder();
            dir.change(() -> {
                dir.folder(FOLDER);
                folder.create(first);
            });
        }
    }

    /** The statement that deletes a stream's history. */
    public static String dropStatement(String stream) {
        return "DROP STREAM " + Statements.name(stream) + " WITH HISTORY";
    }

    /** How many records the history has that only its present retention keeps, and not the other. */
    public long expiring(StreamDefinition stream, Duration retention) {
        HistoryPlan plan = stream.history();
        return plan == null || retention.isZero() || retention.compareTo(stream.retention()) >= 0
                ? 0
                : histories.of(plan).manifest().expired(retention, System.currentTimeMillis()).stream()
                        .mapToLong(Part::records)
                        .sum();
    }

    /** Ends the job of a stream that was replaced, if it has another retention, before it deletes what the new one keeps. */
    public void replaced(StreamDefinition old, StreamDefinition stream) {
        if (old.history() != null && !old.retention().equals(stream.retention())) {
            StreamJobs.named(member, jobName(old)).ifPresent(HistorySupervisor::end);
        }
    }

    /**
     * The history now. Of a push stream or a query it has all that was in the log before, unless a warning says otherwise.
     */
    public HistorySnapshot view(HistoryPlan plan, StreamSource source, Consumer<String> warnings) {
        History history = histories.of(plan);
        if (source.kafka() == null) {
            StreamLog log = logs.apply(source);
            long pushed = log.end();
            for (long began = System.nanoTime(); mayCatchUp(plan, System.nanoTime() - began); ) {
                Optional<HistorySnapshot> whole = history.viewReaching(tail -> log.offsetOf(tail.position()) >= pushed);
                if (whole.isPresent()) {
                    return whole.get();
                }
                LockSupport.parkNanos(Math.max(200_000, Math.min(PATIENCE_NANOS, System.nanoTime() - began) / 8));
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException();
                }
            }
            warnings.accept(
                    "the history of " + plan.stream() + " lacks the latest records of its log. SHOW HISTORY tells why");
            return history.view();
        }
        HistorySnapshot view = history.view();
        HistoryState state = state(plan, view, recentReports(plan));
        Double lag = state.lagSeconds();
        if (state.problem() != null || lag == null || lag * 1e9 > PATIENCE_NANOS) {
            warnings.accept("the history of " + plan.stream() + " may lack the latest records: "
                    + (state.problem() != null
                            ? state.problem()
                            : lag == null ? "its job is starting" : "it is " + Math.round(lag) + " s behind"));
        }
        return view;
    }

    public HistoryState state(StreamDefinition stream) {
        HistoryPlan plan = requireNonNull(stream.history());
        try {
            if (histories.shelf(plan).version() == 0) {
                dir.checkAnswers(); // Until the job has put the manifest into the grid, it is read from the disk.
            }
            return state(plan, histories.of(plan).view(), histories.shelf(plan).reports());
        } catch (InputException e) {
            return new HistoryState(stream.name(), stream.options().zone(), null, List.of(), e.getMessage());
        }
    }

    @Override
    public void close() {
        thread.shutdown();
        histories.rest(true);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A round catches what it throws.
    void keep(Supplier<List<StreamDefinition>> streams, BooleanSupplier onDuty) {
        thread.scheduleWithFixedDelay(
                () -> JobSupervisor.attempt(() -> {
                    if (dataDirHangs(streams)) {
                        return;
                    }
                    histories.rest(false);
                    if (onDuty.getAsBoolean()) {
                        round(streams);
                    }
                }),
                0,
                ROUND_MILLIS,
                TimeUnit.MILLISECONDS);
    }

    void drop(HistoryPlan plan) {
        running()
                .filter(job -> String.valueOf(job.getName()).startsWith("history-" + plan.id()))
                .forEach(HistorySupervisor::end);
        Path folder = histories.of(plan).folder().root();
        histories.destroy(plan);
        reports.remove(plan.id());
        dir.change(() -> DataDir.delete(folder));
    }

    /** A history that reports no problem is only behind, as while its job starts again, and is worth a longer wait. */
    private boolean mayCatchUp(HistoryPlan plan, long waitedNanos) {
        return waitedNanos < PATIENCE_NANOS
                || (waitedNanos < FAILOVER_NANOS
                        && recentReports(plan).stream().allMatch(report -> report.problem() == null));
    }

    private HistoryState state(HistoryPlan plan, HistorySnapshot view, List<ScanHealth> all) {
        String problem = all.stream()
                .map(ScanHealth::problem)
                .filter(Objects::nonNull)
                .findFirst()
                .or(dir::hang)
                .orElse(null);
        return new HistoryState(plan.stream(), plan.read().zone(), view, all, problem);
    }

    private List<ScanHealth> recentReports(HistoryPlan plan) {
        Reports last = reports.get(plan.id());
        if (last == null || last.all().isEmpty() || System.nanoTime() - last.nanos() > PATIENCE_NANOS / 2) {
            last = new Reports(System.nanoTime(), histories.shelf(plan).reports());
            reports.put(plan.id(), last);
        }
        return last.all();
    }

    /** A writer that waits for the disk cannot report it, so each member probes the data-dir and reports for it. */
    private boolean dataDirHangs(Supplier<List<StreamDefinition>> streams) {
        if (ticks++ % ROUNDS_PER_PROBE == 0 && !streams.get().isEmpty()) {
            dir.problem();
        }
        Optional<String> hang = dir.hang();
        hang.ifPresent(problem -> streams.get()
                .forEach(stream -> histories
                        .shelf(requireNonNull(stream.history()))
                        .report("data-dir", HistoryJob.trouble(problem))));
        return hang.isPresent();
    }

    private void round(Supplier<List<StreamDefinition>> streams) {
        List<StreamDefinition> idle = streams.get().stream()
                .filter(stream -> StreamJobs.named(member, jobName(stream))
                        .filter(job -> !job.getStatus().isTerminal())
                        .isEmpty())
                .toList();
        if (!idle.isEmpty() || rounds++ % ROUNDS_PER_SWEEP == 0) {
            // A job under an earlier retention must be gone before it can delete what a longer one keeps.
            List<Job> all = running().toList();
            Set<String> wanted =
                    streams.get().stream().map(HistorySupervisor::jobName).collect(Collectors.toSet());
            all.stream().filter(job -> !wanted.contains(job.getName())).forEach(HistorySupervisor::end);
        }
        idle.forEach(this::start);
    }

    private void start(StreamDefinition stream) {
        HistoryPlan plan = requireNonNull(stream.history());
        StreamSource source = requireNonNull(stream.source());
        try {
            histories.of(plan).folder().read();
            HistoryJob.submit(member, plan, source, stream.retention())
                    .getFuture()
                    .whenComplete((done, failure) -> noteEnd(plan, failure))
                    .isDone();
        } catch (InputException e) {
            histories.shelf(plan).report("keeper", HistoryJob.trouble(e.getMessage()));
        }
    }

    private void noteEnd(HistoryPlan plan, @Nullable Throwable failure) {
        if (failure != null && !(failure instanceof CancellationException) && !thread.isShutdown()) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "the history of " + plan.stream() + " has stopped, and is tried again: "
                            + Failures.reason(failure.toString()));
        }
    }

    private static String jobName(StreamDefinition stream) {
        return HistoryJob.name(requireNonNull(stream.history()), stream.retention());
    }

    private Stream<Job> running() {
        return member.getJet().getJobs().stream()
                .filter(job -> !job.isLightJob()
                        && String.valueOf(job.getName()).startsWith("history-")
                        && !job.getStatus().isTerminal());
    }

    private static void end(Job job) {
        try {
            job.cancel();
            job.getFuture().get(END_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (IllegalStateException | JetException | ExecutionException | TimeoutException e) {
            LOG.log(System.Logger.Level.DEBUG, "the job has ended, or the next sweep ends it", e);
        }
    }
}
