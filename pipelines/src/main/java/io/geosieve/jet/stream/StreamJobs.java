package io.geosieve.jet.stream;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.function.FunctionEx;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.config.EdgeConfig;
import com.hazelcast.jet.config.JobConfig;
import com.hazelcast.jet.config.ProcessingGuarantee;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.Edge;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.core.ProcessorSupplier;
import com.hazelcast.jet.core.Vertex;
import io.geosieve.jet.Controller;
import io.geosieve.model.GridNames;
import io.geosieve.model.PushReader;
import io.geosieve.stream.Checkpoint;
import io.geosieve.stream.KafkaTopic;
import io.geosieve.stream.StreamPlan;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The job of a continuous plan: scanners on every member, one merge, and a sink beside it. Only reports cross the network. */
public final class StreamJobs {
    /** Short, so that a slow merge holds the scanners back before reports fill the heap. */
    private static final int QUEUE_SIZE = 8;

    private static final long SNAPSHOT_MILLIS = 1000;

    /** Each snapshot frees room in the ring, so this sets how fast clients can push. */
    private static final long PUSH_SNAPSHOT_MILLIS = 400;

    private StreamJobs() {}

    /** Starts the plan's job from the checkpoint, unless it has one. A failure suspends the job with its snapshot. */
    public static Job submit(HazelcastInstance member, StreamPlan plan, byte[] start) {
        boolean pushed = plan.source().kafka() == null;
        DAG dag = new DAG();
        int scanners = pushed ? 1 : Runtime.getRuntime().availableProcessors();
        Vertex merge =
                plan.tracking() == null ? add(dag, plan, start, scanners) : TrackDag.add(dag, plan, start, scanners);
        KafkaTopic into = plan.into();
        if (into != null) {
            Vertex sink = dag.newVertex(KafkaSink.VERTEX, one(plan, grid -> KafkaSink.of(plan, into, grid)));
            dag.edge(Edge.between(merge, sink));
        }
        JobConfig config = new JobConfig()
                .setName(name(plan.id()))
                .setProcessingGuarantee(ProcessingGuarantee.EXACTLY_ONCE)
                // A snapshot of tracks holds every entity, so it is not taken more often than it must be.
                .setSnapshotIntervalMillis(pushed && plan.tracking() == null ? PUSH_SNAPSHOT_MILLIS : SNAPSHOT_MILLIS)
                .setSplitBrainProtection(true)
                .setSuspendOnFailure(true);
        Job job = member.getJet().newJobIfAbsent(dag, config);
        plan.plan().latency().ifPresent(latency -> Controller.watch(member, plan.id(), job, latency));
        return job;
    }

    public static String name(String planId) {
        return "query-" + planId;
    }

    /** The plan's newest job. */
    public static Optional<Job> find(HazelcastInstance member, String planId) {
        return named(member, name(planId));
    }

    /** A member that has just become the oldest does not know running jobs by name yet, but finds them in the list. */
    public static Optional<Job> named(HazelcastInstance member, String name) {
        Optional<Job> newest = Optional.ofNullable(member.getJet().getJob(name));
        return newest.filter(job -> !job.getStatus().isTerminal())
                .or(() -> member.getJet().getJobs().stream()
                        .filter(job -> !job.isLightJob() && !job.getStatus().isTerminal() && name.equals(job.getName()))
                        .findAny())
                .or(() -> newest);
    }

    /** Makes a checkpoint the one to resume from, and lets senders overwrite what lies before it. */
    public static void setResumePoint(HazelcastInstance member, StreamPlan plan, byte[] checkpoint) {
        member.getMap(GridNames.RESUME_POINTS).set(plan.id(), checkpoint);
        if (plan.source().kafka() == null) {
            String stream = plan.source().id();
            long offset = PushBuffer.of(member, stream)
                    .offsetOf(Checkpoint.of(checkpoint).positions().get(0));
            member.getMap(GridNames.PUSH_READERS).set(plan.id(), new PushReader(stream, offset));
        }
    }

    /** Returns the merge. */
    private static Vertex add(DAG dag, StreamPlan plan, byte[] start, int scanners) {
        Vertex scan =
                dag.newVertex("read-sample-join", new Scanners(plan, start)).localParallelism(scanners);
        Vertex merge = dag.newVertex("merge-estimate", one(plan, grid -> new CollectProcessor(grid, plan, start)));
        dag.edge(Edge.between(scan, merge)
                .distributed()
                .allToOne(plan.id())
                .setConfig(new EdgeConfig().setQueueSize(QUEUE_SIZE)));
        return merge;
    }

    private static ProcessorMetaSupplier one(StreamPlan plan, FunctionEx<HazelcastInstance, Processor> processor) {
        return ProcessorMetaSupplier.forceTotalParallelismOne(new Single(processor), plan.id());
    }

    static final class Single implements ProcessorSupplier {
        private final FunctionEx<HazelcastInstance, Processor> processor;
        private transient @Nullable Processor made;

        Single(FunctionEx<HazelcastInstance, Processor> processor) {
            this.processor = processor;
        }

        @Override
        public void init(Context context) {
            made = processor.apply(context.hazelcastInstance());
        }

        @Override
        public Collection<? extends Processor> get(int count) {
            return List.of(Objects.requireNonNull(made));
        }
    }

    private static final class Scanners implements ProcessorSupplier {
        private final StreamPlan plan;
        private final byte[] start;
        private transient @Nullable StreamHost host;
        private transient @Nullable StreamRun run;

        Scanners(StreamPlan plan, byte[] start) {
            this.plan = plan;
            this.start = start;
        }

        @Override
        public void init(Context context) {
            host = StreamHost.of(context.hazelcastInstance());
            run = new StreamRun(context, plan, host.connections());
            host.runs().put(plan.id(), run);
        }

        @Override
        public Collection<? extends Processor> get(int count) {
            Checkpoint checkpoint = Checkpoint.of(start);
            return IntStream.range(0, count)
                    .mapToObj(number -> new FeedProcessor(plan, Objects.requireNonNull(run), number, checkpoint))
                    .toList();
        }

        @Override
        public void close(@Nullable Throwable error) {
            if (host != null && run != null) {
                host.runs().remove(plan.id(), run);
                run.close();
            }
        }
    }
}
