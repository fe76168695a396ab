package io.geosieve.runtime;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.FileScanSource;
import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.error.InputException;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.Rejects;
import io.geosieve.format.points.Table;
import io.geosieve.operator.FunctionOperators;
import io.geosieve.operator.RowReceiver;
import io.geosieve.operator.StaticData;
import io.geosieve.operator.aggregate.RegionGroups;
import io.geosieve.operator.join.JoinSide;
import io.geosieve.operator.join.TableIndex;
import io.geosieve.operator.spatial.LayerColumns;
import io.geosieve.operator.spatial.Regions;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Join;
import io.geosieve.plan.Output;
import io.geosieve.plan.Plan;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Step;
import io.geosieve.plan.Stored;
import io.geosieve.plan.TableFunction;
import io.geosieve.plan.Values;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.Reservation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Reads and compiles all that a plan needs whole before its first row. */
public final class SideInputs {
    /** A row's key and its links in the index of a join. */
    private static final int INDEX_BYTES_PER_ROW = 48;

    /** What a spatial index takes for each shape, and for each byte of the shapes. */
    private static final int BYTES_PER_SHAPE = 600;

    private static final int COPIES_OF_SHAPES = 4;

    private final Plan plan;
    private final StoredContent content;
    private final BiConsumer<Plan, RowReceiver> runner;
    private final Reservation memory;
    private final Map<Integer, Object> prepared = new HashMap<>();

    private SideInputs(Plan plan, StoredContent content, Reservation memory, BiConsumer<Plan, RowReceiver> runner) {
        this.memory = memory;
        this.plan = plan;
        this.content = content;
        this.runner = runner;
    }

    /** For {@link #load}. Close it when the data that it was given for is no longer used. */
    public static Reservation reserve(MemoryAccount account) {
        return account.reserve(
                "the right side of a join, or a subquery", "Put the larger relation first, or filter this one");
    }

    /** The runner runs a plan that ends. It is given the right input of each join that is more than a stored relation. */
    public static StaticData load(
            Plan plan, StoredContent content, Reservation memory, BiConsumer<Plan, RowReceiver> runner) {
        SideInputs inputs = new SideInputs(plan, content, memory, runner);
        plan.root().flow().forEachOrdered(inputs::prepare);
        return new StaticData(content.version(), Map.copyOf(inputs.prepared));
    }

    /** For a continuous plan, each of whose members reads the side inputs by itself. */
    public static StaticData load(Plan plan, StoredContent content, Reservation memory) {
        return load(plan, content, memory, (side, receiver) -> run(side, content, memory.account(), receiver));
    }

    /** Runs a plan over files and stored relations on the caller's thread. Nobody would hear of a rejected row, so one fails it. */
    public static void run(Plan plan, StoredContent content, MemoryAccount account, RowReceiver receiver) {
        List<PointSource> opened = new ArrayList<>();
        Rejects rejects = new Rejects(false, null);
        try (Reservation sides = reserve(account)) {
            InlineRun.run(
                    new MemberShare(plan, load(plan, content, sides), 1, System::nanoTime, null, Profile.NONE, account),
                    scan -> {
                        opened.add(((FileScanSource) scan.source()).open(rejects, warning -> {}));
                        return new Input.OfSplits(opened.get(opened.size() - 1));
                    },
                    receiver);
        } finally {
            opened.forEach(PointSource::close);
        }
        if (!rejects.counts().isEmpty()) {
            throw new InputException(
                    "a file that the query joins has bad rows, which the join would miss: " + rejects.counts()
                            + ". Mend them, or join a copy of the good ones, made with CREATE TABLE ... AS SELECT");
        }
    }

    private void prepare(PlanNode node) {
        if (node instanceof Stored stored) {
            prepared.put(node.relation(), rows(stored, stored.columns()));
        } else if (node instanceof Values values) {
            RowBatch.Builder rows = new RowBatch.Builder(values.columns().size());
            values.rows()
                    .forEach(row ->
                            rows.add(row.stream().map(Expr.Constant::value).toList()));
            prepared.put(node.relation(), rows.take());
        } else if (node instanceof Join join) {
            prepared.put(node.relation(), side(join));
        } else if (node instanceof Aggregate aggregate
                && aggregate.step() == Step.PARTIAL
                && aggregate.regions() != null) {
            prepared.put(
                    node.relation(),
                    RegionGroups.of(
                            aggregate,
                            (JoinSide) requireNonNull(
                                    prepared.get(aggregate.regions().join())),
                            plan.zone()));
        } else if (node instanceof TableFunction function) {
            prepared.put(
                    node.relation(),
                    ((FunctionOperators) function.call())
                            .prepare(
                                    content::layer,
                                    name -> content.layerVersions().getOrDefault(name, "")));
        }
    }

    private JoinSide side(Join join) {
        if (join.match() instanceof Join.Equal equal) {
            return new TableIndex(join.columns(), rows(join.right(), join.columns()), equal.keys(), plan.zone());
        }
        Join.Spatial match = (Join.Spatial) join.match();
        if (match.shape() != null) {
            RowBatch rows = rows(join.right(), join.columns());
            memory.resize(memory.bytes()
                    + (long) BYTES_PER_SHAPE * rows.size()
                    + COPIES_OF_SHAPES * RowBatch.bytes(rows.columns(), rows.size()));
            return Regions.of(rows, match, join.columns(), plan.zone());
        }
        String name = ((Stored) join.right()).name();
        return Regions.of(
                content.layer(name),
                content.layerVersions().getOrDefault(name, ""),
                match,
                join.columns(),
                plan.zone());
    }

    private RowBatch rows(PlanNode node, List<Expr.Input> columns) {
        if (node instanceof Stored stored && stored.kind() == Stored.Kind.LAYER) {
            return LayerColumns.of(
                    content.layer(stored.name()).features().stream()
                            .map(List::of)
                            .toList(),
                    columns,
                    plan.zone());
        }
        if (node instanceof Stored stored) {
            Table table = requireNonNull(content.tables().get(stored.name()));
            return new RowBatch(
                    table.rows().size(),
                    columns.stream()
                            .map(column -> column.source() == Source.ROW_NUMBER
                                    ? table.rowNumbers()
                                    : table.read(column.field(), plan.zone()))
                            .toArray(Series[]::new));
        }
        RowBatch.Builder rows = new RowBatch.Builder(columns.size());

        runner.accept(
                new Plan(plan.id() + "." + prepared.size(), Output.of(node, columns), plan.zone()), (batch, size) -> {
                    rows.add(batch, 0, size);
                    // The columns double as they grow, and the old ones are alive meanwhile.
                    memory.resize(memory.bytes()
                            + RowBatch.bytes(batch, size)
                            + size * (2L * Series.BYTES_PER_ROW * batch.length + INDEX_BYTES_PER_ROW));
                });
        return rows.take();
    }
}
