package io.geosieve.runtime;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.Series;
import io.geosieve.expr.Evaluator;
import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.model.Rates;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.FilterOperator;
import io.geosieve.operator.FunctionOperators;
import io.geosieve.operator.Inlet;
import io.geosieve.operator.Operator;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.Outlet;
import io.geosieve.operator.OutputOperator;
import io.geosieve.operator.ProjectOperator;
import io.geosieve.operator.RouteOperator;
import io.geosieve.operator.RowInlet;
import io.geosieve.operator.RowOutlet;
import io.geosieve.operator.RowReceiver;
import io.geosieve.operator.StaticScan;
import io.geosieve.operator.UnionOperator;
import io.geosieve.operator.aggregate.ChangesOperator;
import io.geosieve.operator.aggregate.FinalAggregate;
import io.geosieve.operator.aggregate.PartialAggregate;
import io.geosieve.operator.join.HashJoinOperator;
import io.geosieve.operator.join.IntervalJoinOperator;
import io.geosieve.operator.latest.FinalLatest;
import io.geosieve.operator.latest.PartialLatest;
import io.geosieve.operator.over.OverOperator;
import io.geosieve.operator.sampling.Credits;
import io.geosieve.operator.sampling.Sampler;
import io.geosieve.operator.sort.SortOperator;
import io.geosieve.operator.spatial.SpatialJoinOperator;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Branch;
import io.geosieve.plan.Changes;
import io.geosieve.plan.Exchange;
import io.geosieve.plan.Filter;
import io.geosieve.plan.IntervalJoin;
import io.geosieve.plan.Join;
import io.geosieve.plan.Latest;
import io.geosieve.plan.Output;
import io.geosieve.plan.Over;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Project;
import io.geosieve.plan.Route;
import io.geosieve.plan.Sample;
import io.geosieve.plan.Scan;
import io.geosieve.plan.Sort;
import io.geosieve.plan.Splittable;
import io.geosieve.plan.Step;
import io.geosieve.plan.Stored;
import io.geosieve.plan.TableFunction;
import io.geosieve.plan.Union;
import io.geosieve.plan.Values;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The operators of one thread: a plan's nodes between two exchanges, compiled and wired to call each other. */
final class Fragment implements AutoCloseable {
    private final OperatorContext context;
    private final Profile profile;

    /** Each after those that feed it. */
    private final List<Operator> operators = new ArrayList<>();

    private final IdentityHashMap<PlanNode, Operator> byNode = new IdentityHashMap<>();
    private final List<Inlet> inlets = new ArrayList<>();
    private final List<Operator> leaves = new ArrayList<>();
    private final @Nullable PointReader reader;
    private @Nullable ScanOperator scan;
    private @Nullable Outlet outlet;
    private boolean tallied;

    private Fragment(MemberShare share, int threads, @Nullable PointReader reader) {
        this.context = share.newContext(threads);
        this.profile = share.profile();
        this.reader = reader;
    }

    /** For a thread that reads a branch's blocks. */
    static Fragment ofScanner(MemberShare share, Branch branch, PointReader reader, Credits credits, LaneMap lanes) {
        Fragment fragment = new Fragment(share, 1, reader);
        Operator last = fragment.end(branch, branch.afterScan(), lanes);
        ScanOperator scan = requireNonNull(fragment.scan);
        branch.afterScan()
                .flow(Sample.class)
                .forEach(sample -> scan.sampleWith(
                        new Sampler(sample, branch.aggregate().orElseThrow(), credits, fragment.context)));
        if (last instanceof PartialLatest latest) {
            scan.tellStepsTo(latest);
        }
        return fragment;
    }

    static Fragment ofLane(MemberShare share, Branch branch, int lanes) {
        Fragment fragment = new Fragment(share, lanes, null);
        fragment.end(branch, branch.gather(), LaneMap.ONE);
        return fragment;
    }

    /** It has an inlet for each branch. */
    static Fragment ofMerge(MemberShare share, RowReceiver receiver) {
        Fragment fragment = new Fragment(share, 1, null);
        Output root = share.plan().root();
        Operator input = fragment.build(root.input());
        fragment.add(root, input.then(new OutputOperator(root, input, receiver, fragment.context)));
        return fragment;
    }

    OperatorContext context() {
        return context;
    }

    /** Null for a node of another fragment. */
    @Nullable
    Operator operator(PlanNode node) {
        return byNode.get(node);
    }

    Outlet outlet() {
        return requireNonNull(outlet);
    }

    Inlet inlet(int number) {
        return inlets.get(number);
    }

    ScanOperator.Outcome read(Block block, Rates rates) {
        context.memory().check();
        ScanOperator source = requireNonNull(scan);
        context.charge(source.meter());
        long before = outlet().taken();
        ScanOperator.Outcome outcome = source.read(block, rates);
        if (!tallied) {
            context.tally().addJoined(Math.min(outcome.kept(), outlet().taken() - before - source.keyless()), 0, 0);
        }
        context.charge(null);
        return outcome;
    }

    /** Calls an inlet, with the time counting for it. */
    void enter(int inlet, Consumer<Inlet> call) {
        context.memory().check();
        context.charge(inlet(inlet).meter());
        call.accept(inlet(inlet));
        context.charge(null);
    }

    /** Gives the rows of the tables and values that flow through it. */
    void emitStatic() {
        for (Operator leaf : leaves) {
            context.charge(leaf.meter());
            leaf.finish();
        }
        context.charge(null);
    }

    /** Does a batch of the work that is due, and tells whether there may be more. What is furthest on goes first. */
    boolean work() {
        context.memory().check();
        boolean more = false;
        for (int i = operators.size() - 1; i >= 0 && !more; i--) {
            context.charge(operators.get(i).meter());
            more = operators.get(i).work();
        }
        context.charge(null);
        return more;
    }

    void workOff() {
        boolean more = true;
        while (more) {
            more = work();
        }
    }

    @Override
    public void close() {
        operators.forEach(Operator::close);
    }

    private Operator end(Branch branch, Exchange exchange, LaneMap lanes) {
        Operator input = build(exchange.input());
        if (input instanceof Outlet partial) {
            outlet = partial;
            return partial;
        }
        RowOutlet rows = input.then(new RowOutlet(exchange, input, lanes.count(), context));
        if (exchange.kind() == Exchange.Kind.BY_ENTITY) {
            TableFunction function = (TableFunction) branch.keyedNode().orElseThrow();
            Evaluator keys = ((FunctionOperators) function.call()).keys(input);
            rows.dealBy(
                    count -> new Series[] {keys.evaluate(count)},
                    lanes::of,
                    requireNonNull(scan).rejecting(input, rows::batchSize));
        } else if (exchange.kind() == Exchange.Kind.BY_KEY) {
            rows.dealBy(input.values(exchange.keys())::evaluate, lanes::of, null);
        }
        outlet = rows;
        return add(exchange, rows);
    }

    private Operator build(PlanNode node) {
        if (node instanceof Sample sample) {
            return build(sample.input());
        } else if (node instanceof Scan source) {
            scan = new ScanOperator(source, requireNonNull(reader), context);
            return add(node, scan);
        } else if (node instanceof Stored || node instanceof Values) {
            leaves.add(new StaticScan(
                    node.relation(),
                    node instanceof Stored stored ? stored.columns() : ((Values) node).columns(),
                    context));
            return add(node, leaves.get(leaves.size() - 1));
        } else if (node instanceof Exchange exchange) {
            RowInlet inlet = new RowInlet(exchange, context);
            inlets.add(inlet);
            operators.add(inlet);
            return inlet;
        } else if (node instanceof Splittable halves && halves.step() == Step.FINAL) {
            return add(
                    node,
                    node instanceof Aggregate aggregate
                            ? fed(new FinalAggregate(aggregate, context), halves)
                            : fed(new FinalLatest((Latest) node, context), halves));
        } else if (node instanceof IntervalJoin join) {
            IntervalJoinOperator operator = new IntervalJoinOperator(join, context);
            connect(node, operator::port);
            return add(node, operator);
        } else if (node instanceof Union union) {
            UnionOperator operator = new UnionOperator(union, context);
            connect(node, operator::port);
            return add(node, operator);
        }
        Operator input = build(node.inputs().get(0));
        return add(node, input.then(reading(node, input)));
    }

    /** Builds each input of a node, and gives it the port with its number as its reader. */
    private void connect(PlanNode node, BiFunction<Integer, ColumnSource, Operator> ports) {
        for (int number = 0; number < node.inputs().size(); number++) {
            Operator input = build(node.inputs().get(number));
            input.then(ports.apply(number, input));
        }
    }

    /** The operator of a node through which one input flows. */
    private Operator reading(PlanNode node, ColumnSource input) {
        if (node instanceof Filter filter) {
            return new FilterOperator(filter, input, context);
        } else if (node instanceof Project project) {
            return new ProjectOperator(project, input, context);
        } else if (node instanceof Join join && join.match() instanceof Join.Spatial spatial) {
            boolean first = scan != null && !tallied;
            tallied = true;
            return new SpatialJoinOperator(join, spatial, input, first, context);
        } else if (node instanceof Join join) {
            return new HashJoinOperator(join, (Join.Equal) join.match(), input, context);
        } else if (node instanceof Aggregate aggregate) {
            return new PartialAggregate(aggregate, input, context);
        } else if (node instanceof Changes changes) {
            return new ChangesOperator(changes, input, context);
        } else if (node instanceof Latest latest) {
            return new PartialLatest(latest, input, context);
        } else if (node instanceof Route route) {
            return new RouteOperator(route, input, context);
        } else if (node instanceof Over over) {
            return OverOperator.of(over, input, context);
        } else if (node instanceof TableFunction function) {
            return ((FunctionOperators) function.call()).newOperator(function, input, context);
        }
        return new SortOperator((Sort) node, input, context);
    }

    private <O extends Operator & Inlet> O fed(O second, Splittable node) {
        Exchange between = (Exchange) node.input();
        if (between.kind() == Exchange.Kind.LOCAL) {
            ((Outlet) build(between.input())).feed(second, !between.ends());
        } else {
            inlets.add(second);
        }
        return second;
    }

    private Operator add(PlanNode node, Operator operator) {
        operators.add(operator);
        byNode.put(node, operator);
        context.register(node.relation(), operator);
        profile.add(node, operator.meter());
        return operator;
    }
}
