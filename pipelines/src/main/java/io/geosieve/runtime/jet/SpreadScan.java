package io.geosieve.runtime.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import io.geosieve.connector.HistoryScanSource;
import io.geosieve.connector.history.HistorySource;
import io.geosieve.connector.history.HistorySplit;
import io.geosieve.data.RowBatch;
import io.geosieve.error.InputException;
import io.geosieve.format.PointSource;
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
import io.geosieve.runtime.SideInputs;
import io.geosieve.runtime.SplitScanner;
import io.geosieve.runtime.StoredContent;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.MemoryPool;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the other members need to help with the history scans of a one-time query. The member that was asked alone has the
 * query's view of the history. The others borrow its row groups a few at a time, so each is read once, a slow member gets
 * fewer, and a query that has enough rows lends no more.
 *
 * @param query its name, for messages about memory
 * @param contentVersion that of the layers and tables which the asked member uses
 * @param sides the rows of each side input that was computed, by the id of its plan
 */
record SpreadScan(Plan plan, String query, UUID owner, String contentVersion, Map<String, byte[]> sides)
        implements Serializable {
    /** Reading fewer takes about as long as setting up the other members. */
    static final long LEAST_RECORDS = 500_000;

    private static final String EXECUTOR = "geosieve-splits";
    private static final int SPLITS_PER_THREAD = 4;

    /** Rates of sampling and the lanes of a keyed operator are shared in the memory of one member. */
    static boolean pays(Plan plan, List<Input> inputs) {
        return plan.sampling().isEmpty()
                && plan.branches().stream().allMatch(branch -> branch.keyed() == null)
                && inputs.stream()
                                .flatMap(input -> lender(input).stream())
                                .mapToLong(HistorySource::lendable)
                                .sum()
                        >= LEAST_RECORDS;
    }

    static Optional<HistorySource> lender(Input input) {
        return input instanceof Input.OfSplits splits && splits.source() instanceof HistorySource source
                ? Optional.of(source)
                : Optional.empty();
    }

    /** The part of another member than the asked one. Empty if it is not ready, or would not join with the same data. */
    Optional<Execution> help(HazelcastInstance member, int threads) {
        Optional<StreamHost> host = StreamHost.find(member);
        if (host.isEmpty()) {
            return Optional.empty();
        }
        MemoryAccount memory = MemoryPool.PROCESS.open(query);
        Execution help = null;
        try {
            StoredContent content = StaticStore.content(member, plan);
            if (content.version().equals(contentVersion)) {
                StaticData data = SideInputs.load(plan, content, SideInputs.reserve(memory), this::replay);
                help = new Help(
                        new MemberShare(plan, data, threads, System::nanoTime, null, Profile.NONE, memory),
                        sources(member, host.get(), threads),
                        threads);
            }
        } catch (InputException e) {
            System.getLogger(SpreadScan.class.getName())
                    .log(System.Logger.Level.DEBUG, "the others scan without this member", e);
        } finally {
            if (help == null) {
                memory.close();
            }
        }
        return Optional.ofNullable(help);
    }

    private void replay(Plan side, RowReceiver receiver) {
        RowBatch rows = RowBatch.of(requireNonNull(sides.get(side.id())));
        receiver.accept(rows.columns(), rows.size());
    }

    /** By branch. */
    private Map<Integer, PointSource> sources(HazelcastInstance member, StreamHost host, int threads) {
        Map<Integer, PointSource> sources = new HashMap<>();
        for (Branch branch : plan.branches()) {
            if (branch.scan().source() instanceof HistoryScanSource kept) {
                Claim claim = new Claim(plan.id(), branch.number(), SPLITS_PER_THREAD * threads);
                sources.put(
                        branch.number(),
                        kept.borrow(host.histories().of(kept.history()), new Borrower(member, owner, claim)));
            }
        }
        return sources;
    }

    private static final class Help extends Execution {
        private final Map<Integer, PointSource> sources;
        private final AtomicInteger scanners;

        Help(MemberShare share, Map<Integer, PointSource> sources, int threads) {
            super(share);
            this.sources = sources;
            scanners = new AtomicInteger(sources.size() * threads);
        }

        @Override
        Optional<Scanner> newScanner(Branch branch, FeedScanner.Start start, LaneMap lanes) {
            return Optional.ofNullable(sources.get(branch.number()))
                    .map(source -> new SplitScanner(share(), branch, start.number(), source, lanes));
        }

        @Override
        ResultSink newSink(Checkpoint start) {
            throw new IllegalStateException("the merge is on the member that was asked");
        }

        /** Only the message travels, since the asked member would refuse the classes of a library's exceptions. */
        @Override
        boolean guard(BooleanSupplier work) {
            try {
                return work.getAsBoolean();
            } catch (InputException e) {
                throw new InputException(String.valueOf(e.getMessage()));
            }
        }

        @Override
        void release() {
            if (scanners.decrementAndGet() == 0) {
                share().memory().close();
            }
        }
    }

    /** It asks for the next splits while the last are being read. For one thread at a time. */
    private static final class Borrower implements Supplier<List<HistorySplit>> {
        private final Supplier<Future<List<HistorySplit>>> ask;
        private @Nullable Future<List<HistorySplit>> next;

        Borrower(HazelcastInstance member, UUID owner, Claim claim) {
            ask = () -> member.getExecutorService(EXECUTOR)
                    .submit(claim, other -> other.getUuid().equals(owner));
        }

        @Override
        public List<HistorySplit> get() {
            try {
                List<HistorySplit> splits = (next == null ? ask.get() : next).get();
                next = splits.isEmpty() ? null : ask.get();
                return splits;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            } catch (ExecutionException e) {
                throw new CompletionException(e.getCause());
            }
        }
    }

    /** Runs on the asked member. */
    private static final class Claim implements Callable<List<HistorySplit>>, HazelcastInstanceAware, Serializable {
        private final String planId;
        private final int branch;
        private final int most;
        private transient @Nullable HazelcastInstance member;

        Claim(String planId, int branch, int most) {
            this.planId = planId;
            this.branch = branch;
            this.most = most;
        }

        @Override
        public void setHazelcastInstance(HazelcastInstance instance) {
            member = instance;
        }

        @Override
        public List<HistorySplit> call() {
            return LocalJob.lend(requireNonNull(member), planId, branch, most);
        }
    }
}
