package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.function.FunctionEx;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.config.JobConfig;
import com.hazelcast.jet.config.ProcessingGuarantee;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.Edge;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorSupplier;
import com.hazelcast.jet.core.Vertex;
import io.geosieve.connector.StreamPlan;
import io.geosieve.plan.Branch;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The job of a continuous plan: its vertices on every member, and one merge. */
public final class StreamJobs {

    static final long SNAPSHOT_MILLIS = 1000;

    private StreamJobs() {}

    /** Starts the plan's job from its resume point, unless it has one. A failure suspends the job. */
    public static Job submit(HazelcastInstance member, StreamPlan plan) {
        DAG dag = new DAG();
        Host host = new Host(plan, null, Runtime.getRuntime().availableProcessors());
        Vertex merge = PlanDag.add(dag, plan.plan(), host);
        Vertex commit = dag.newVertex(CommitProcessor.VERTEX, () -> new CommitProcessor(host));
        dag.edge(Edge.between(merge, commit.localParallelism(1)));
        JobConfig config = new JobConfig()
                .setName(name(plan.id()))
                .setProcessingGuarantee(ProcessingGuarantee.EXACTLY_ONCE)
                .setSnapshotIntervalMillis(SNAPSHOT_MILLIS)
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

    /** {@code cores} are those of the member that submits the job. Only the host of one run has a start. */
    private record Host(StreamPlan plan, Checkpoints.@Nullable Start start, int cores) implements JobHost {
        /** Every block is cut into a parcel for each lane, so more would make them tiny. */
        private static final int MOST_LANES = 4;

        @Override
        public boolean isDistributed() {
            return true;
        }

        @Override
        public int scanners(Branch branch) {
            return Feeds.readers(plan.streams().get(branch.number()), cores);
        }

        @Override
        public int lanes() {
            return Math.min(MOST_LANES, cores);
        }

        @Override
        public JobHost nextRun(HazelcastInstance coordinator) {
            return new Host(plan, Checkpoints.Start.claim(coordinator, plan), cores);
        }

        @Override
        public Runnable open(ProcessorSupplier.Context context) {
            StreamHost host = StreamHost.of(context.hazelcastInstance());
            ClusterExecution execution = ClusterExecution.open(
                    context,
                    plan,
                    Objects.requireNonNull(start),
                    plan.plan().branches().stream().map(this::scanners).toList(),
                    host.connections());
            host.runs().put(plan.id(), execution);
            return () -> {
                host.runs().remove(plan.id(), execution);
                execution.release();
            };
        }

        @Override
        public Execution find(HazelcastInstance member) {
            return Objects.requireNonNull(StreamHost.of(member).runs().get(plan.id()));
        }
    }
}
