package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceNotActiveException;
import com.hazelcast.jet.Job;
import com.hazelcast.jet.RestartableException;
import com.hazelcast.jet.config.JobConfig;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.ProcessorSupplier;
import com.hazelcast.jet.core.TopologyChangedException;
import com.hazelcast.spi.exception.RetryableException;
import com.hazelcast.spi.exception.RetryableHazelcastException;
import io.geosieve.connector.history.HistorySplit;
import io.geosieve.error.InputException;
import io.geosieve.operator.RowReceiver;
import io.geosieve.operator.StaticData;
import io.geosieve.plan.Branch;
import io.geosieve.plan.Plan;
import io.geosieve.runtime.Checkpoint;
import io.geosieve.runtime.FeedScanner;
import io.geosieve.runtime.Input;
import io.geosieve.runtime.LaneMap;
import io.geosieve.runtime.MemberShare;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.Scanner;
import io.geosieve.runtime.SplitScanner;
import io.geosieve.state.MemoryAccount;
import io.geosieve.stats.Budget;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A plan running as a Jet job, on input and for a receiver that are in this process. See {@link SpreadScan} for other members. */
public final class LocalJob implements AutoCloseable {
    private static final int THREADS = Runtime.getRuntime().availableProcessors();

    private final HazelcastInstance member;
    private final Plan plan;
    private final LocalExecution execution;
    private final Job job;
    private final @Nullable RateListener listener;
    private volatile boolean closed;

    /** Starts the job. The receiver is called on one thread. It may block, but {@link #close} does not wake it. */
    public LocalJob(HazelcastInstance member, MemberShare share, Input.Opener inputs, RowReceiver receiver) {
        this(member, share, inputs, receiver, null);
    }

    /** Given the rows of the plan's side inputs, it lets other members help if that pays. */
    LocalJob(
            HazelcastInstance member,
            MemberShare share,
            Input.Opener inputs,
            RowReceiver receiver,
            @Nullable SideRows sides) {
        this.member = member;
        this.plan = share.plan();
        execution = new LocalExecution(
                share,
                plan.branches().stream()
                        .map(branch -> inputs.open(branch.scan()))
                        .toList(),
                receiver);
        member.getUserContext().put(plan.id(), execution);
        Budget.Latency latency = plan.latency().orElse(null);
        listener = latency == null ? null : new RateListener(member, plan.id(), share.throttle());
        SpreadScan spread = sides == null || !SpreadScan.pays(plan, execution.inputs)
                ? null
                : sides.take()
                        .map(rows -> new SpreadScan(
                                plan,
                                share.memory().query(),
                                member.getLocalEndpoint().getUuid(),
                                share.data().version(),
                                rows))
                        .orElse(null);
        DAG dag = new DAG();
        PlanDag.add(
                dag,
                plan,
                new Host(plan.id(), THREADS, spread),
                Optional.ofNullable(spread)
                        .map(any -> member.getCluster().getLocalMember().getAddress()));
        if (latency == null) {
            // A light job starts sooner, but has no metrics for the controller to read.
            job = member.getJet().newLightJob(dag);
        } else {
            Controller.ensureRunning(member);
            job = member.getJet().newJob(dag, new JobConfig().setName(plan.id()).setAutoScaling(false));
            Controller.watch(member, plan.id(), job, latency);
        }
    }

    /** What the threads of such a job have in common. */
    public static MemberShare share(Plan plan, StaticData data, Profile profile, MemoryAccount memory) {
        return new MemberShare(plan, data, THREADS, System::nanoTime, null, profile, memory);
    }

    /** Gives another member some of the blocks of a job on this one. */
    static List<HistorySplit> lend(HazelcastInstance member, String planId, int branch, int most) {
        if (!(member.getUserContext().get(planId) instanceof LocalExecution running)
                || running.hasFailed()
                || running.share().isSatisfied(branch)) {
            return List.of();
        }
        try {
            return SpreadScan.lender(running.inputs.get(branch)).orElseThrow().lend(most);
        } catch (RuntimeException | Error e) {
            running.fail(e);
            throw e;
        }
    }

    public MemberShare share() {
        return execution.share();
    }

    /** Waits up to the given time, and tells whether the job is done. It throws what made the job fail. */
    public boolean await(Duration time) throws InterruptedException {
        try {
            job.getFuture().get(time.toNanos(), TimeUnit.NANOSECONDS);
            if (!execution.hasMerged) {
                throw new RetryableHazelcastException("this member owns no partition, so Jet has left it out");
            }
            return true;
        } catch (TimeoutException e) {
            if (!member.getLifecycleService().isRunning()) {
                throw new HazelcastInstanceNotActiveException();
            }
            return false;
        } catch (ExecutionException | CancellationException e) {
            throw explain(e);
        }
    }

    /** The threads here are cancelled when the job fails elsewhere, and then their failure tells nothing. */
    private RuntimeException explain(Exception ofJob) {
        Throwable own = execution.failure.get();
        if (own != null && (closed || !(own instanceof CancellationException))) {
            return own instanceof RuntimeException plain ? plain : new CompletionException(own);
        }
        for (Throwable cause = ofJob; cause != null; cause = cause.getCause()) {
            if (cause instanceof InputException ofHelper) {
                return ofHelper;
            }
            if (cause instanceof RetryableException
                    || cause instanceof RestartableException
                    || cause instanceof TopologyChangedException
                    || cause instanceof HazelcastInstanceNotActiveException
                    || cause instanceof CancellationException) {
                return new RetryableHazelcastException("a member left the cluster while the query ran");
            }
        }
        return new CompletionException(ofJob);
    }

    @Override
    public void close() {
        closed = true;
        execution.fail(new CancellationException());
        if (!job.getFuture().isDone()) {
            job.cancel();
        }
        if (listener != null) {
            listener.close();
            Controller.forget(member, plan.id());
        }
        member.getUserContext().remove(plan.id());
    }

    private record Host(String planId, int lanes, @Nullable SpreadScan spread) implements JobHost {

        @Override
        public boolean isDistributed() {
            return false;
        }

        @Override
        public int scanners(Branch branch) {
            return lanes;
        }

        @Override
        public Runnable open(ProcessorSupplier.Context context) {
            HazelcastInstance member = context.hazelcastInstance();
            Execution help =
                    spread == null || member.getLocalEndpoint().getUuid().equals(spread.owner())
                            ? null
                            : spread.help(member, lanes).orElse(null);
            if (help == null) {
                return () -> {};
            }
            member.getUserContext().put(planId, help);
            return () -> {
                member.getUserContext().remove(planId);
                help.share().memory().close();
            };
        }

        @Override
        public @Nullable Execution find(HazelcastInstance member) {
            return (Execution) member.getUserContext().get(planId);
        }
    }

    private static final class LocalExecution extends Execution {
        private final List<Input> inputs;
        private final RowReceiver receiver;
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private volatile boolean hasMerged;

        LocalExecution(MemberShare share, List<Input> inputs, RowReceiver receiver) {
            super(share);
            this.inputs = inputs;
            this.receiver = receiver;
        }

        @Override
        Optional<Scanner> newScanner(Branch branch, FeedScanner.Start start, LaneMap lanes) {
            Input input = inputs.get(branch.number());
            return Optional.of(
                    input instanceof Input.OfStream stream
                            ? new FeedScanner(
                                    share(),
                                    branch,
                                    start,
                                    stream.source(start.number(), THREADS),
                                    lanes,
                                    System::nanoTime)
                            : new SplitScanner(
                                    share(), branch, start.number(), ((Input.OfSplits) input).source(), lanes));
        }

        @Override
        ResultSink newSink(Checkpoint start) {
            hasMerged = true;
            return receiver::accept;
        }

        /** Keeps the first failure as it was thrown, since Jet wraps it in messages that are not meant for users. */
        @Override
        boolean guard(BooleanSupplier work) {
            try {
                return work.getAsBoolean();
            } catch (RuntimeException | Error e) {
                fail(e);
                throw e;
            }
        }

        @Override
        boolean hasFailed() {
            return failure.get() != null;
        }

        void fail(Throwable cause) {
            failure.compareAndSet(null, cause);
            share().rates().abandon();
        }
    }
}
