package io.geosieve.runtime.jet;

import com.hazelcast.cluster.Address;
import com.hazelcast.function.ComparatorEx;
import com.hazelcast.jet.config.EdgeConfig;
import com.hazelcast.jet.core.DAG;
import com.hazelcast.jet.core.Edge;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.core.ProcessorSupplier;
import com.hazelcast.jet.core.Vertex;
import io.geosieve.data.RowBatch;
import io.geosieve.model.Parcel;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Branch;
import io.geosieve.plan.Exchange;
import io.geosieve.plan.KeyOrder;
import io.geosieve.plan.Plan;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one compiler from a plan to a Jet DAG. Each branch has scanners, and lanes if it moves rows by key; all end in one
 * merge. A vertex runs all the operators between two exchanges.
 */
final class PlanDag {
    /** Short, since the items are batches: a slow vertex holds those before it back before their parcels fill the heap. */
    private static final int QUEUE_SIZE = 8;

    private static final ComparatorEx<Parcel> BY_FIRST_KEY =
            (a, b) -> KeyOrder.ASCENDING.compare(firstKey(a), firstKey(b));

    private static final ComparatorEx<Parcel> BY_SEQUENCE = (a, b) -> Long.compare(a.sequence(), b.sequence());

    private PlanDag() {}

    /** Returns the merge. */
    static Vertex add(DAG dag, Plan plan, JobHost host) {
        return add(dag, plan, host, Optional.empty());
    }

    /** {@code helped} is the member that has the merge, if others help it scan. */
    static Vertex add(DAG dag, Plan plan, JobHost host, Optional<Address> helped) {
        boolean isOrdered = plan.branches().stream()
                .anyMatch(branch -> branch.gather().order() != null
                        || (helped.isPresent() && branch.aggregate().isEmpty()));
        ProcessorSupplier merges = ProcessorSupplier.of(() -> new CollectProcessor(host, isOrdered));
        // Management Center shows these names.
        String mergeName = plan.root().flow(Aggregate.class).findAny().isPresent()
                        || plan.branches().stream().allMatch(branch -> branch.keyed() == null)
                ? "merge-estimate"
                : "merge-rows";
        Vertex merge = host.isDistributed()
                ? dag.newVertex(mergeName, ProcessorMetaSupplier.forceTotalParallelismOne(merges, plan.id()))
                : dag.newVertex(
                                mergeName,
                                helped.map(owner -> ProcessorMetaSupplier.forceTotalParallelismOne(merges, owner))
                                        .orElseGet(() -> ProcessorMetaSupplier.of(merges)))
                        .localParallelism(1);
        for (Branch branch : plan.branches()) {
            int number = branch.number();
            String suffix = number == 0 ? "" : "-" + (number + 1);
            boolean followsTracks = branch.keyed() != null && branch.keyed().kind() == Exchange.Kind.BY_ENTITY;
            Vertex last = dag.newVertex(
                            (followsTracks ? "read-fixes" : "read-sample-join") + suffix,
                            number == 0
                                    ? new FirstScanners(host)
                                    : ProcessorMetaSupplier.of(new Scanners(host, number)))
                    .localParallelism(host.scanners(branch));
            if (branch.keyed() != null) {
                Vertex lanes = dag.newVertex(
                                (followsTracks ? "clean-synopsis-link" : "compute-by-key") + suffix,
                                ProcessorSupplier.of(() -> new LaneProcessor(host, number)))
                        .localParallelism(host.lanes());
                Edge byKey = sized(Edge.between(last, lanes), host);
                // A member on its own may have only one partition. So there each lane sees all parcels, and picks its
                // own.
                dag.edge(
                        host.isDistributed()
                                ? byKey.distributed()
                                        .partitioned((Parcel parcel) -> parcel.lane(), (partition, count) -> partition)
                                : byKey.broadcast());
                last = lanes;
            }
            Edge gather = sized(Edge.from(last).to(merge, number), host);
            if (branch.gather().order() != null) {
                gather.ordered(BY_FIRST_KEY);
            }
            helped.ifPresent(owner -> {
                gather.distributeTo(owner).allToOne(plan.id());
                if (branch.aggregate().isEmpty()) {
                    // The merge takes blocks in order. So a fast member's must wait in its queue, and not in the
                    // merge's heap.
                    gather.ordered(BY_SEQUENCE);
                }
            });
            // Inputs that end are taken one after another, so that their rows come in the same order every time.
            dag.edge(
                    host.isDistributed()
                            ? gather.distributed().allToOne(plan.id())
                            : gather.priority(branch.scan().ends() ? number : 0));
        }
        return merge;
    }

    private static Edge sized(Edge edge, JobHost host) {
        return edge.setConfig(new EdgeConfig().setQueueSize(host.isDistributed() ? QUEUE_SIZE : 4 * QUEUE_SIZE));
    }

    private static String firstKey(Parcel parcel) {
        return RowBatch.of(parcel.partial().rows()).columns()[0].text(0);
    }

    /** Prepares each run on the coordinator. */
    private static final class FirstScanners implements ProcessorMetaSupplier {
        private final JobHost host;
        private transient @Nullable JobHost ofRun;

        FirstScanners(JobHost host) {
            this.host = host;
        }

        @Override
        public void init(ProcessorMetaSupplier.Context context) {
            ofRun = host.nextRun(context.hazelcastInstance());
        }

        @Override
        public Function<Address, ProcessorSupplier> get(List<Address> addresses) {
            return address -> new Scanners(Objects.requireNonNull(ofRun), 0);
        }
    }

    /** That of the first branch opens the member's execution. */
    private static final class Scanners implements ProcessorSupplier {
        private final JobHost host;
        private final int branch;
        private transient @Nullable Runnable ending;

        Scanners(JobHost host, int branch) {
            this.host = host;
            this.branch = branch;
        }

        @Override
        public void init(ProcessorSupplier.Context context) {
            ending = branch == 0 ? host.open(context) : null;
        }

        @Override
        public Collection<? extends Processor> get(int count) {
            return IntStream.range(0, count)
                    .mapToObj(number -> new ScanProcessor(host, branch, number))
                    .toList();
        }

        @Override
        public void close(@Nullable Throwable error) {
            if (ending != null) {
                ending.run();
            }
        }
    }
}
