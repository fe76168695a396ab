package io.geosieve.operator.join;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.error.InputException;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.Source;
import io.geosieve.operator.BatchOperator;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.Rejections;
import io.geosieve.operator.Sink;
import io.geosieve.operator.StaticData;
import io.geosieve.operator.Tally;
import io.geosieve.plan.IntervalJoin;
import io.geosieve.plan.Join.Kind;
import io.geosieve.plan.Values;
import io.geosieve.state.Accounts;
import io.geosieve.state.Restarts;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Compares the operator with a nested loop. */
class IntervalJoinOperatorTest {
    private static final List<Kind> KINDS = List.of(Kind.INNER, Kind.LEFT, Kind.RIGHT, Kind.FULL, Kind.SEMI);
    private static final long NO_BOUND = 1L << 40;
    private static final int LATENESS = 6;
    private static final int ID = 0;
    private static final int KEY = 1;
    private static final int TIME = 2;
    private static final int VALUE = 3;

    /** The first two have the same hash. */
    private static final List<String> KEYS = List.of("Aa", "BB", "c");

    private record Row(
            long id, @Nullable String key, @Nullable Long time, long value) {
        List<@Nullable Object> cells() {
            return Arrays.asList(
                    id, key, time == null ? null : Instant.ofEpochMilli(time).atOffset(ZoneOffset.UTC), value);
        }
    }

    @Test
    void everyKindAgreesWithANestedLoopAcrossRestarts() {
        for (int seed = 0; seed < 1000; seed++) {
            Random random = new Random(seed);
            long low = random.nextInt(20) - 12;
            IntervalJoin node =
                    join(KINDS.get(seed % KINDS.size()), low, low + random.nextInt(16) - 1, random.nextBoolean());
            Run run = new Run(node, NO_BOUND);
            List<List<Row>> sent = List.of(new ArrayList<>(), new ArrayList<>());
            long[] clocks = new long[2];
            for (int batch = random.nextInt(40); batch > 0; batch--) {
                int side = random.nextInt(2);
                List<Row> rows = new ArrayList<>();
                for (int count = 1 + random.nextInt(6); rows.size() < count; clocks[side] += random.nextInt(3)) {
                    rows.add(new Row(
                            (long) sent.get(side).size() + rows.size(),
                            random.nextInt(10) == 0 ? null : KEYS.get(random.nextInt(KEYS.size())),
                            random.nextInt(20) == 0 ? null : Long.valueOf(clocks[side] + random.nextInt(LATENESS)),
                            random.nextInt(4)));
                }
                sent.get(side).addAll(rows);
                run.add(side, rows);
                run.advance(side, clocks[side]);
                run.checkpointOrRestart(random);
            }
            run.advance(0, NO_BOUND);
            run.advance(1, NO_BOUND);
            assertEquals(nestedLoop(node, sent.get(0), sent.get(1)), run.sorted(), "seed " + seed);
            assertEquals(NO_BOUND, run.watermark);
        }
    }

    @Test
    void morePairsOrUnpairedRowsThanABatchHoldsAreAllGiven() {
        IntervalJoin node = join(Kind.FULL, 0, 1, true);
        List<Row> lefts =
                Stream.concat(alike(0, 100, "c"), alike(100, 5000, "Aa")).toList();
        List<Row> rights = alike(0, 100, "c").toList();
        Run run = new Run(node, NO_BOUND);
        run.add(0, lefts);
        run.add(1, rights);
        run.advance(1, 2);
        assertEquals(nestedLoop(node, lefts, rights), run.sorted());
    }

    @Test
    void onlyTheRowsWithinTheBoundAreKept() {
        Run run = new Run(join(Kind.INNER, -5, 5, true), 10_000);
        for (long time = 0; time < 5000; time++) {
            for (int side = 0; side < 2; side++) {
                run.add(side, List.of(new Row(time, "key " + time, time, 0)));
                run.advance(side, time);
            }
        }
        assertEquals(5000, run.pairs.size());
        assertEquals(4999 - 5, run.watermark);
    }

    @Test
    void silentSideStopsTheQueryBeforeTheHeapIsFull() {
        Run run = new Run(join(Kind.INNER, 0, 0, true), 10_000);
        InputException e = assertThrows(
                InputException.class, () -> run.add(0, alike(0, 1000, "c").toList()));
        assertTrue(String.valueOf(e.getMessage()).contains("mostly for rows of a join that wait for partners"));
    }

    @Test
    void rowBeforeItsWatermarkIsCountedAsLate() {
        Run run = new Run(join(Kind.INNER, -5, 5, true), NO_BOUND);
        run.advance(0, 10);
        run.restart();
        run.add(0, List.of(new Row(0, "c", 9L, 0), new Row(1, "c", 10L, 0)));
        run.add(1, List.of(new Row(2, "c", 9L, 0)));
        assertEquals(List.of("1 2"), run.sorted());
        assertEquals(
                Map.of(Rejections.LATE, 1L), run.context.rejections().take().rejected());
    }

    private static Stream<Row> alike(long firstId, int count, String key) {
        return LongStream.range(firstId, firstId + count).mapToObj(id -> new Row(id, key, 0L, 0));
    }

    private static List<String> nestedLoop(IntervalJoin node, List<Row> lefts, List<Row> rights) {
        List<String> pairs = new ArrayList<>();
        for (Row left : lefts) {
            List<Row> partners =
                    rights.stream().filter(right -> match(node, left, right)).toList();
            if (node.kind() != Kind.SEMI) {
                partners.forEach(right -> pairs.add(left.id() + " " + right.id()));
            }
            if (partners.isEmpty() ? node.kind().keepsLeft() : node.kind() == Kind.SEMI) {
                pairs.add(left.id() + " null");
            }
        }
        rights.stream()
                .filter(right -> node.kind().keepsRight() && lefts.stream().noneMatch(left -> match(node, left, right)))
                .forEach(right -> pairs.add("null " + right.id()));
        return pairs.stream().sorted().toList();
    }

    private static boolean match(IntervalJoin node, Row left, Row right) {
        return left.time() != null
                && right.time() != null
                && right.time() - left.time() >= node.low()
                && right.time() - left.time() <= node.high()
                && (node.left().keys().isEmpty() || (left.key() != null && Objects.equals(left.key(), right.key())))
                && left.value() <= right.value();
    }

    private static IntervalJoin join(Kind kind, long low, long high, boolean keyed) {
        Expr condition = Expr.Call.of(
                Operation.LESS_OR_EQUAL,
                ValueType.BOOLEAN,
                columns(0).get(VALUE),
                columns(1).get(VALUE));
        return new IntervalJoin(2, kind, side(0, keyed), side(1, keyed), low, high, condition);
    }

    private static IntervalJoin.Side side(int relation, boolean keyed) {
        List<Expr.Input> columns = columns(relation);
        return new IntervalJoin.Side(
                new Values(relation, columns, List.of()),
                columns.get(TIME),
                keyed ? List.of(columns.get(KEY)) : List.of(),
                columns);
    }

    private static List<Expr.Input> columns(int relation) {
        return List.of(
                new Expr.Input(relation, Source.COMPUTED, "id", ID, ValueType.INTEGER),
                new Expr.Input(relation, Source.COMPUTED, "key", KEY, ValueType.TEXT),
                new Expr.Input(relation, Source.COMPUTED, "time", TIME, ValueType.TIME),
                new Expr.Input(relation, Source.COMPUTED, "value", VALUE, ValueType.INTEGER));
    }

    private static final class Feed extends BatchOperator {
        Feed(int side, OperatorContext context) {
            super(columns(side), context);
        }

        @Override
        public void process(int rows) {
            throw new IllegalStateException();
        }

        void send(List<Row> rows) {
            rows.forEach(row -> add(row.cells()));
            flush();
        }
    }

    /** The operator between two sources of rows and their reader. */
    private static final class Run {
        final Restarts restarts = new Restarts();
        final OperatorContext context;
        final List<String> pairs = new ArrayList<>();
        long watermark = Long.MIN_VALUE;
        private final IntervalJoin node;
        private final List<Feed> feeds;
        private IntervalJoinOperator operator;

        Run(IntervalJoin node, long memory) {
            this.node = node;
            context = new OperatorContext(
                    ZoneOffset.UTC, new StaticData("", Map.of()), new Tally(), null, Accounts.of(memory), 1);
            feeds = List.of(new Feed(0, context), new Feed(1, context));
            operator = start();
        }

        void add(int side, List<Row> rows) {
            feeds.get(side).send(rows);
        }

        void advance(int side, long time) {
            feeds.get(side).advance(time);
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

        List<String> sorted() {
            return pairs.stream().sorted().toList();
        }

        private IntervalJoinOperator start() {
            IntervalJoinOperator started = new IntervalJoinOperator(node, context);
            for (int side = 0; side < 2; side++) {
                feeds.get(side).then(started.port(side, feeds.get(side)));
            }
            Evaluators cells = started.values(
                    List.of(columns(0).get(ID), columns(1).get(ID), columns(0).get(TIME)));
            started.then(new Sink(context) {
                @Override
                public void process(int rows) {
                    Series[] columns = cells.evaluate(rows);
                    for (int row = 0; row < rows; row++) {
                        assertTrue(
                                columns[2].isNull(row) || columns[2].integer(row) >= watermark,
                                "a row came after its watermark");
                        List<@Nullable Object> ids = Evaluators.row(columns, row, ZoneOffset.UTC);
                        pairs.add(ids.get(0) + " " + (node.kind() == Kind.SEMI ? null : ids.get(1)));
                    }
                }

                @Override
                public void advance(long time) {
                    watermark = Math.max(watermark, time);
                }
            });
            return started;
        }
    }
}
