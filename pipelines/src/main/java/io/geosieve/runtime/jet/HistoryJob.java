package io.geosieve.runtime.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.function.FunctionEx;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.config.JobConfig;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.core.ProcessorSupplier;
import io.geosieve.connector.history.History;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.history.HistorySnapshot;
import io.geosieve.connector.history.HistoryWriter;
import io.geosieve.connector.history.PartitionTail;
import io.geosieve.connector.stream.Feed;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.error.InputException;
import io.geosieve.model.Position;
import io.geosieve.model.ScanHealth;
import io.geosieve.options.Quantities;
import io.geosieve.runtime.HistoryRecorder;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The job that keeps a stream's history: recorders on every member, and one archivist. They meet only in the grid, and take
 * no snapshots, since the chunks and the manifest say how far they have come.
 */
public final class HistoryJob {
    /** The name under which the writer of the files reports. */
    public static final String ARCHIVIST = "archivist";

    private static final int RECORDERS_PER_MEMBER = 2;

    /** What all recorders may hold in the grid while the archivist is behind, unless they are very many. */
    private static final long GRID_BYTES = 64 << 20;

    private static final long REPORT_NANOS = 1_000_000_000;
    private static final long REST_NANOS = 100_000_000;
    private static final long RETRY_NANOS = 2_000_000_000;

    private HistoryJob() {}

    /** Starts the job, unless it runs. */
    public static Job submit(HazelcastInstance member, HistoryPlan plan, StreamSource source, Duration retention) {
        DAG dag = new DAG();
        dag.newVertex("record", new Recorders(plan, source))
                .localParallelism(Feeds.readers(source, RECORDERS_PER_MEMBER));
        FunctionEx<HazelcastInstance, Processor> archivist = grid -> new Archiving(grid, plan, retention);
        dag.newVertex(
                "write-parquet",
                ProcessorMetaSupplier.forceTotalParallelismOne(new StreamJobs.Single(archivist), plan.id()));
        return member.getJet()
                .newJobIfAbsent(
                        dag, new JobConfig().setName(name(plan, retention)).setSplitBrainProtection(true));
    }

    public static String name(HistoryPlan plan, Duration retention) {
        return "history-" + plan.id() + "-" + Quantities.spell(retention);
    }

    /** A processor that works until its job ends, and reports each second how it does. */
    private abstract static class Worker extends AbstractProcessor {
        private final GridChunkStore shelf;
        private final String name;
        private long reportDue = System.nanoTime();

        Worker(GridChunkStore shelf, String name) {
            this.shelf = shelf;
            this.name = name;
        }

        abstract void work();

        abstract ScanHealth health();

        @Override
        public boolean isCooperative() {
            return false;
        }

        /** Jet sleeps after each call, so one lasts a while. */
        @Override
        public boolean complete() {
            for (long began = System.nanoTime(); System.nanoTime() - began < REST_NANOS; ) {
                work();
            }
            if (System.nanoTime() - reportDue >= 0) {
                reportDue = System.nanoTime() + REPORT_NANOS;
                shelf.report(name, health());
            }
            return false;
        }
    }

    private static final class Archiving extends Worker {
        private final HistoryWriter archivist;
        private @Nullable String problem;
        private long due = System.nanoTime();

        Archiving(HazelcastInstance member, HistoryPlan plan, Duration retention) {
            super(new GridChunkStore(member, plan.id()), ARCHIVIST);
            archivist = new HistoryWriter(
                    retention, () -> StreamHost.of(member).histories().of(plan));
        }

        @Override
        void work() {
            if (System.nanoTime() - due < 0) {
                LockSupport.parkNanos(REST_NANOS);
                return;
            }
            try {
                due = System.nanoTime() + (archivist.step(System.currentTimeMillis()) ? 0 : REST_NANOS);
                problem = null;
            } catch (InputException e) {
                if (problem == null && !Thread.currentThread().isInterrupted()) {
                    System.getLogger(HistoryJob.class.getName())
                            .log(System.Logger.Level.WARNING, e.getMessage() + ". It is tried again");
                }
                problem = e.getMessage();
                due = System.nanoTime() + RETRY_NANOS;
            }
        }

        @Override
        ScanHealth health() {
            return trouble(problem);
        }
    }

    /** A report that has nothing but a problem, if that. */
    public static ScanHealth trouble(@Nullable String problem) {
        return new ScanHealth(0, 0, Map.of(), List.of(), 0, System.currentTimeMillis(), 0, 1, problem, null);
    }

    private static final class Recording extends Worker {
        private final Supplier<Optional<Started>> start;
        private @Nullable Started started;

        Recording(GridChunkStore shelf, int number, Supplier<Optional<Started>> start) {
            super(shelf, Integer.toString(number));
            this.start = start;
        }

        @Override
        public boolean complete() {
            if (started == null) {
                started = start.get().orElse(null);
            }
            return started == null || super.complete();
        }

        @Override
        void work() {
            requireNonNull(started).recorder().step();
        }

        @Override
        ScanHealth health() {
            return requireNonNull(started).recorder().health();
        }

        @Override
        public void close() {
            if (started != null) {
                started.feed().close();
                // Jet may not close the supplier of a job whose coordinator has died.
                started.feeds().close();
            }
        }
    }

    private record Started(Feeds feeds, Feed feed, HistoryRecorder recorder) {}

    private static final class Recorders implements ProcessorSupplier {
        private final HistoryPlan plan;
        private final StreamSource source;
        private transient @Nullable Context context;
        private transient @Nullable Feeds feeds;

        Recorders(HistoryPlan plan, StreamSource source) {
            this.plan = plan;
            this.source = source;
        }

        @Override
        public void init(Context given) {
            context = given;
            feeds = new Feeds(
                    given,
                    given.localParallelism(),
                    plan.id(),
                    source,
                    StreamHost.of(given.hazelcastInstance()).connections(),
                    false);
        }

        @Override
        public Collection<? extends Processor> get(int count) {
            Context here = requireNonNull(context);
            GridChunkStore shelf = new GridChunkStore(here.hazelcastInstance(), plan.id());
            return IntStream.range(0, count)
                    .mapToObj(number -> new Recording(
                            shelf,
                            here.memberIndex() * count + number,
                            () -> start(here, requireNonNull(feeds), number)))
                    .toList();
        }

        @Override
        public void close(@Nullable Throwable error) {
            if (feeds != null) {
                feeds.close();
            }
        }

        private Optional<Started> start(Context here, Feeds open, int number) {
            History history =
                    StreamHost.of(here.hazelcastInstance()).histories().of(plan);
            HistorySnapshot view = history.view();
            List<Position> from = view.tails().values().stream()
                    .map(PartitionTail::position)
                    .filter(position -> open.isOf(number, position.partition()))
                    .toList();
            long share = GRID_BYTES
                    / (source.kafka() == null
                            ? Math.min(source.push().partitions(), here.totalParallelism())
                            : here.totalParallelism());
            return open.newFeed(number, from, null)
                    .map(feed -> new Started(open, feed, new HistoryRecorder(history, view, source, feed, share)));
        }
    }
}
