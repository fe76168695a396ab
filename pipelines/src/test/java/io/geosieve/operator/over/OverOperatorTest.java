package io.geosieve.operator.over;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.geosieve.data.Series;
import io.geosieve.data.TimeUse;
import io.geosieve.data.ValueType;
import io.geosieve.error.InputException;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.operator.BatchOperator;
import io.geosieve.operator.Operator;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.Rejections;
import io.geosieve.operator.Sink;
import io.geosieve.operator.StaticData;
import io.geosieve.operator.Tally;
import io.geosieve.plan.Over;
import io.geosieve.plan.Scan;
import io.geosieve.plan.ScanSource;
import io.geosieve.plan.Sort;
import io.geosieve.plan.WindowCall;
import io.geosieve.plan.WindowCall.Edge;
import io.geosieve.plan.WindowCall.Kind;
import io.geosieve.state.Accounts;
import io.geosieve.state.Restarts;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Compares the operator with a twin that tests every row of a partition against every frame. */
class OverOperatorTest {
    private static final Expr.Input ID = column(0, "id", ValueType.INTEGER);
    private static final Expr.Input KEY = column(1, "key", ValueType.INTEGER);
    private static final Expr.Input TIME = column(2, "time", ValueType.TIME);
    private static final Expr.Input VALUE = column(3, "value", ValueType.NUMBER);
    private static final List<Sort.Order> BY_TIME = List.of(new Sort.Order(TIME, false, false));
    private static final long NO_BOUND = 1L << 40;
    private static final int LATENESS = 6;
    private static final int TILES = 3;

    private record Row(
            long id,
            @Nullable Long key,
            long time,
            @Nullable Double value) {
        List<@Nullable Object> cells() {
            return Arrays.asList(id, key, Instant.ofEpochMilli(time).atOffset(ZoneOffset.UTC), value);
        }
    }

    @Test
    void inputThatEndsAgreesWithTheTwin() {
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            List<Row> rows = rows(random, random.nextInt(60));
            Over node = over(true, List.of(KEY), anyOrder(random), calls(random, true), null);
            Run run = new Run(node, NO_BOUND);
            run.add(rows);
            run.finish();
            run.check(rows, seed);
        }
    }

    @Test
    void partitionLargerThanABatchAgreesWithTheTwin() {
        List<Row> rows = rows(new Random(1), BatchOperator.BATCH_ROWS + 200);
        Run run = new Run(
                over(true, List.of(), BY_TIME, List.of(call(0, Kind.LEAD, new Edge(true, 2), new Edge(true, 2))), null),
                NO_BOUND);
        run.add(rows);
        run.finish();
        run.check(rows, 1);
    }

    @Test
    void streamOrderedByTimeAgreesWithTheTwinAcrossRestarts() {
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            follow(
                    over(false, List.of(KEY), BY_TIME, calls(random, false), new Over.Release(TIME, false, NO_BOUND)),
                    random,
                    seed);
        }
    }

    @Test
    void streamPartitionedByWindowAgreesWithTheTwinAcrossRestarts() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            follow(
                    over(false, List.of(TIME), anyOrder(random), calls(random, true), new Over.Release(TIME, true, 0)),
                    random,
                    seed);
        }
    }

    @Test
    void streamKeepsOnlyWhatItsFramesNeed() {
        Run run = new Run(running(call(0, Kind.SUM, new Edge(false, -10), Edge.PEERS)), 2 << 20);
        for (long time = 0; time < 20_000; time++) {
            run.add(List.of(new Row(2 * time, -1L, time, 1.0), new Row(2 * time + 1, time, time, 1.0)));
            run.advance(time);
        }
        assertTrue(run.restarts.checkpoint(run.operator).toBytes().length < 250_000);
        assertEquals(11.0, requireNonNull(run.results.get(2 * 19_998L)).get(2));
    }

    @Test
    void rowThatWaitsForTheNextHoldsTheWatermarkBackWithinABound() {
        Run run = new Run(running(call(0, Kind.LEAD, new Edge(true, 1), new Edge(true, 1))), NO_BOUND);
        run.add(List.of(new Row(0, 1L, 10, 1.0)));
        run.advance(50);
        assertEquals(10, run.watermark);
        run.advance(500);
        assertEquals(400, run.watermark);
        assertEquals(Map.of(), run.results);
    }

    @Test
    void rowBeforeTheWatermarkIsCountedAsLate() {
        Run run = new Run(running(call(0, Kind.COUNT, Edge.FIRST, Edge.PEERS)), NO_BOUND);
        run.advance(10);
        run.restart();
        run.add(List.of(new Row(0, 1L, 9, 1.0), new Row(1, 1L, 10, 1.0)));
        run.finish();
        assertEquals(List.of(1L), List.copyOf(run.results.keySet()));
        assertEquals(
                Map.of(Rejections.LATE, 1L), run.context.rejections().take().rejected());
    }

    @Test
    void partitionsThatOutgrowTheMemoryComeBackFromDiskWithTheSameValues() {
        Random random = new Random(0);
        List<Row> rows = rows(random, 40_000).stream()
                .map(row -> new Row(row.id(), row.key() == null ? null : random.nextLong(900), row.time(), row.value()))
                .toList();
        Over node = over(true, List.of(KEY), anyOrder(random), calls(random, true), null);
        Run roomy = new Run(node, NO_BOUND);
        Run tight = new Run(node, 2_500_000);
        for (Run run : List.of(roomy, tight)) {
            run.add(rows);
            run.finish();
        }
        assertTrue(roomy.context.memory().peak() > tight.context.memory().pool().capacity());
        assertEquals(roomy.results, tight.results);
    }

    @Test
    void partitionTooLargeForTheMemoryStopsTheQuery() {
        Run run = new Run(over(true, List.of(), BY_TIME, calls(new Random(0), true), null), 10_000);
        InputException e = assertThrows(InputException.class, () -> run.add(rows(new Random(0), 1000)));
        assertTrue(String.valueOf(e.getMessage()).contains("mostly for the rows of a window function"));
    }

    private static void follow(Over node, Random random, int seed) {
        List<Row> rows = rows(random, random.nextInt(120));
        Run run = new Run(node, NO_BOUND);
        for (int from = 0, to; from < rows.size(); from = to) {
            to = Math.min(rows.size(), from + 1 + random.nextInt(8));
            run.add(rows.subList(from, to));
            run.advance(rows.get(to - 1).time() - LATENESS);
            run.checkpointOrRestart(random);
        }
        run.finish();
        run.check(rows, seed);
    }

    /** They have ties, gaps and NULL, and are out of order within the lateness. */
    private static List<Row> rows(Random random, int count) {
        List<Row> rows = new ArrayList<>();
        for (long time = 0; rows.size() < count; time += random.nextInt(20) == 0 ? 15 : random.nextInt(3) / 2) {
            rows.add(new Row(
                    rows.size(),
                    random.nextInt(8) == 0 ? null : Long.valueOf(random.nextInt(3)),
                    time + random.nextInt(LATENESS),
                    random.nextInt(6) == 0 ? null : Double.valueOf(random.nextInt(20) / 2.0 - 3)));
        }
        return rows;
    }

    private static List<Sort.Order> anyOrder(Random random) {
        return List.of(new Sort.Order(random.nextBoolean() ? TIME : VALUE, random.nextBoolean(), random.nextBoolean()));
    }

    private static List<WindowCall> calls(Random random, boolean mayWaitForTheEnd) {
        List<WindowCall> calls = new ArrayList<>();
        for (int count = 1 + random.nextInt(3); calls.size() < count; ) {
            Kind kind = Kind.values()[random.nextInt(Kind.values().length)];
            boolean rows = random.nextBoolean();
            Edge neighbour = new Edge(true, random.nextInt(7) - 3);
            Edge from = random.nextInt(4) == 0 ? Edge.FIRST : new Edge(rows, random.nextInt(12) - 9);
            Edge to = mayWaitForTheEnd && random.nextInt(4) == 0
                    ? Edge.LAST
                    : new Edge(rows && random.nextBoolean(), random.nextInt(7) - 3);
            switch (kind) {
                case ROW_NUMBER, RANK, DENSE_RANK -> calls.add(call(calls.size(), kind, Edge.FIRST, Edge.CURRENT));
                case NTILE ->
                    calls.add(call(
                            calls.size(),
                            mayWaitForTheEnd ? kind : Kind.RANK,
                            Edge.FIRST,
                            mayWaitForTheEnd ? Edge.LAST : Edge.CURRENT));
                case LAG, LEAD -> calls.add(call(calls.size(), kind, neighbour, neighbour));
                default -> calls.add(call(calls.size(), kind, from, to));
            }
        }
        return calls;
    }

    private static WindowCall call(int index, Kind kind, Edge from, Edge to) {
        List<Expr> arguments = kind == Kind.NTILE
                ? List.of(new Expr.Constant((long) TILES, ValueType.INTEGER))
                : kind == Kind.LAG ? List.of(VALUE, ID) : List.of(VALUE);
        return new WindowCall(
                new Expr.Input(1, Source.COMPUTED, "", index, ValueType.NUMBER), kind, arguments, from, to);
    }

    private static Over running(WindowCall call) {
        return over(false, List.of(KEY), BY_TIME, List.of(call), new Over.Release(TIME, false, 100));
    }

    private static Over over(
            boolean ends,
            List<Expr> partition,
            List<Sort.Order> order,
            List<WindowCall> calls,
            Over.@Nullable Release release) {
        return new Over(
                1, new Scan(0, "rows", new Rows(ends), List.of()), partition, order, calls, release, List.of(ID, TIME));
    }

    private record Rows(boolean ends) implements ScanSource {
        @Override
        public ScanSource reading(List<Expr.Input> columns) {
            return this;
        }

        @Override
        public ScanSource using(TimeUse use) {
            return this;
        }

        @Override
        public String describe() {
            return "rows";
        }
    }

    private static Expr.Input column(int index, String name, ValueType type) {
        return new Expr.Input(0, Source.COMPUTED, name, index, type);
    }

    /** The twin. The partition is sorted. */
    private static @Nullable Double expected(WindowCall call, Sort.Order order, List<Row> partition, int at) {
        Row current = partition.get(at);
        List<@Nullable Double> frame = IntStream.range(0, partition.size())
                .filter(i -> beyond(call.from(), order, partition, i, at) >= 0
                        && beyond(call.to(), order, partition, i, at) <= 0)
                .mapToObj(i -> partition.get(i).value())
                .toList();
        double[] values = frame.stream()
                .filter(Objects::nonNull)
                .mapToDouble(value -> requireNonNull(value))
                .toArray();
        double mean = Arrays.stream(values).sum() / values.length;
        double squares = values.length == 0
                ? Double.NaN
                : Arrays.stream(values)
                        .map(value -> (value - mean) * (value - mean))
                        .sum();
        double[] before = call.kind().name().endsWith("RANK")
                ? partition.stream()
                        .mapToDouble(row -> place(order, row))
                        .filter(place -> place < place(order, current))
                        .toArray()
                : new double[0];
        double result = switch (call.kind()) {
            case ROW_NUMBER -> at + 1;
            case RANK -> before.length + 1;
            case DENSE_RANK -> (double) Arrays.stream(before).distinct().count() + 1;
            case NTILE ->
                IntStream.range(0, partition.size())
                        .map(i -> i % TILES + 1)
                        .sorted()
                        .toArray()[at];
            case LAG -> frame.isEmpty() ? (double) current.id() : orNaN(frame.get(0));
            case LEAD, FIRST_VALUE -> frame.isEmpty() ? Double.NaN : orNaN(frame.get(0));
            case LAST_VALUE -> frame.isEmpty() ? Double.NaN : orNaN(frame.get(frame.size() - 1));
            case COUNT -> values.length;
            case SUM -> mean * values.length;
            case AVG -> mean;
            case MIN -> Arrays.stream(values).min().orElse(Double.NaN);
            case MAX -> Arrays.stream(values).max().orElse(Double.NaN);
            case VAR_POP -> squares / values.length;
            case VAR_SAMP -> squares / (values.length - 1);
            case STDDEV_POP -> Math.sqrt(squares / values.length);
            case STDDEV_SAMP -> Math.sqrt(squares / (values.length - 1));
        };
        return Double.isNaN(result) ? null : result;
    }

    private static double orNaN(@Nullable Double value) {
        return value == null ? Double.NaN : value;
    }

    private static int beyond(Edge edge, Sort.Order order, List<Row> partition, int row, int current) {
        return edge.rows()
                ? Double.compare(row, current + edge.offset())
                : Double.compare(
                        place(order, partition.get(row)), place(order, partition.get(current)) + edge.offset());
    }

    /** A number that rises along the order. */
    private static double place(Sort.Order order, Row row) {
        double value = order.by().equals(TIME) ? (double) row.time() : orNaN(row.value());
        if (Double.isNaN(value)) {
            return order.nullsFirst() ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return order.descending() ? 0 - value : value;
    }

    /** The operator between a source of rows and their reader. */
    private static final class Run extends BatchOperator {
        final Restarts restarts = new Restarts();
        final OperatorContext context;
        final Map<Long, List<@Nullable Object>> results = new HashMap<>();
        private final Over node;
        Operator operator;
        long watermark = Long.MIN_VALUE;

        Run(Over node, long memory) {
            this(
                    node,
                    new OperatorContext(
                            ZoneOffset.UTC, new StaticData("", Map.of()), new Tally(), null, Accounts.of(memory), 1));
        }

        private Run(Over node, OperatorContext context) {
            super(List.of(ID, KEY, TIME, VALUE), context);
            this.context = context;
            this.node = node;
            operator = start();
        }

        @Override
        public void process(int rows) {
            throw new IllegalStateException();
        }

        void add(Iterable<Row> rows) {
            rows.forEach(row -> add(row.cells()));
            flush();
            workOff();
        }

        @Override
        public void advance(long time) {
            passWatermark(time);
            workOff();
        }

        @Override
        public void finish() {
            passEnd();
            workOff();
        }

        void restart() {
            operator = restarts.restart(operator, start());
        }

        /** Mostly just a checkpoint, so that a restart has many changes to replay. */
        void checkpointOrRestart(Random random) {
            if (random.nextInt(5) == 0) {
                restart();
            } else {
                restarts.checkpoint(operator);
            }
        }

        void check(List<Row> rows, int seed) {
            assertEquals(rows.size(), results.size(), "seed " + seed);
            Sort.Order order = node.order().get(0);
            Map<Object, List<Row>> partitions = rows.stream()
                    .sorted(Comparator.comparingDouble(row -> place(order, row)))
                    .collect(Collectors.groupingBy(row -> node.partition().stream()
                            .map(part -> row.cells().get(((Expr.Input) part).index()))
                            .toList()));
            for (List<Row> partition : partitions.values()) {
                for (int at = 0; at < partition.size(); at++) {
                    for (WindowCall call : node.calls()) {
                        Object cell = requireNonNull(
                                        results.get(partition.get(at).id()))
                                .get(2 + call.column().index());
                        assertEquals(
                                orNaN(expected(call, order, partition, at)),
                                cell instanceof Number number ? number.doubleValue() : Double.NaN,
                                1e-9,
                                () -> "seed " + seed + ": " + call);
                    }
                }
            }
        }

        private Operator start() {
            Operator started = then(OverOperator.of(node, this, context));
            List<Expr> read = new ArrayList<>(node.columns());
            node.calls().forEach(call -> read.add(call.column()));
            Evaluators cells = started.values(read);
            started.then(new Sink(context) {
                @Override
                public void process(int rows) {
                    Series[] columns = cells.evaluate(rows);
                    for (int row = 0; row < rows; row++) {
                        assertTrue(columns[1].integer(row) >= watermark, "a row came after its watermark");
                        assertNull(results.put(columns[0].integer(row), Evaluators.row(columns, row, ZoneOffset.UTC)));
                    }
                }

                @Override
                public void advance(long time) {
                    watermark = Math.max(watermark, time);
                }
            });
            return started;
        }

        private void workOff() {
            boolean more = true;
            while (more) {
                more = operator.work();
            }
        }
    }
}
