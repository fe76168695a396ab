package io.geosieve.operator.latest;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.expr.CellOrder;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.model.Partial;
import io.geosieve.model.RowCodec;
import io.geosieve.model.Spelled;
import io.geosieve.operator.BatchOperator;
import io.geosieve.operator.Inlet;
import io.geosieve.operator.OperatorContext;
import io.geosieve.operator.RouteTable;
import io.geosieve.operator.Windowed;
import io.geosieve.operator.aggregate.Note;
import io.geosieve.plan.Latest;
import io.geosieve.state.Reservation;
import io.geosieve.state.SavedState;
import io.geosieve.state.StateChunk;
import io.geosieve.window.PaneFinder;
import io.geosieve.window.Windows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The second half of a {@link Latest}. Of two rows with one time, that which came later counts. */
public final class FinalLatest extends BatchOperator implements Inlet, Windowed {
    /** A record's entry in a map, its entity, and the heads of its objects. */
    private static final int BYTES_PER_RECORD = 160;

    /** Where a stored row has what. */
    private static final int ENTITY = 0;

    private static final int PASSES = 1;
    private static final int SHOWN = 2;

    private final Latest node;
    private final Windows steps;
    private final PaneFinder panes;
    private final CellOrder order = new CellOrder();
    private final RowCodec codec = new RowCodec();

    /** As of the last step that was emitted. */
    private final Map<Object, Kept> settled = new HashMap<>();

    /** By the start of each later step, the newest in it. */
    private final NavigableMap<Long, Map<Object, Kept>> open = new TreeMap<>();

    private final Reservation memory = reserveMemory("the records of time = NOW", "Ask for fewer entities or columns");
    private long closedUntil = Long.MIN_VALUE;
    private int widest;

    /** A stored row, and the revision of the routes that it was read with. */
    private record Kept(long time, long revision, byte[] row) {
        static Kept later(Kept first, Kept second) {
            return second.time >= first.time ? second : first;
        }
    }

    public FinalLatest(Latest node, OperatorContext context) {
        super(columns(node), context);
        this.node = node;
        steps = node.steps();
        panes = steps.newPaneFinder();
    }

    private static List<Expr.Input> columns(Latest node) {
        List<Expr.Input> columns = new ArrayList<>(node.shown());
        Stream.of(Source.WINDOW_START, Source.WINDOW_END)
                .forEach(bound -> columns.add(node.column(bound, ValueType.TIME)));
        Collections.addAll(
                columns, node.column(Source.NOTE, ValueType.TEXT), node.column(Source.TAG, ValueType.INTEGER));
        return columns;
    }

    @Override
    public void process(int rows) {
        throw new IllegalStateException("rows come through the exchange");
    }

    @Override
    public void merge(Partial partial) {
        Arrays.stream(partial.panes()).forEach(this::step);
        RowBatch batch = RowBatch.of(partial.rows());
        for (int i = 0; i < batch.size(); i++) {
            List<@Nullable Object> row = Evaluators.row(batch.columns(), i, context.zone());
            codec.add(row);
            widest = Math.max(widest, codec.size());
            step(panes.paneOf(time(row)))
                    .merge(
                            Spelled.unquoted(requireNonNull(row.get(ENTITY))),
                            new Kept(time(row), context.routesSeen().revision(), codec.take()),
                            Kept::later);
        }
        long records = settled.size()
                + open.size()
                + open.values().stream().mapToLong(Map::size).sum();
        memory.resize(records * (BYTES_PER_RECORD + widest));
    }

    @Override
    public void advance(long watermark) {
        while (!open.isEmpty() && steps.end(open.firstKey()) <= watermark) {
            Map.Entry<Long, Map<Object, Kept>> step = open.pollFirstEntry();
            emitStep(step, settled, Note.EXACT);
            closedUntil = steps.end(step.getKey());
        }
        passWatermark(panes.paneOf(watermark));
    }

    @Override
    public void showOpen() {
        Map<Object, Kept> latest = new HashMap<>(settled);
        open.entrySet().forEach(step -> emitStep(step, latest, Note.PROVISIONAL));
    }

    @Override
    public Iterator<StateChunk> save() {
        SavedState.Writer out = new SavedState.Writer();
        out.numbers(closedUntil, open.size());
        save(settled, out);
        open.forEach((start, records) -> {
            out.numbers(start);
            save(records, out);
        });
        return StateChunk.whole(out.toBytes());
    }

    @Override
    public void restore(byte[] chunk) {
        SavedState.Reader in = new SavedState.Reader(chunk);
        closedUntil = in.numbers(1)[0];
        int openSteps = in.length();
        settled.putAll(records(in));
        for (int left = openSteps; left > 0; left--) {
            open.put(in.numbers(1)[0], records(in));
        }
    }

    private Map<Object, Kept> step(long start) {
        return start < closedUntil ? settled : open.computeIfAbsent(start, first -> new HashMap<>());
    }

    private void emitStep(Map.Entry<Long, Map<Object, Kept>> step, Map<Object, Kept> latest, Note note) {
        step.getValue().forEach((entity, record) -> latest.merge(entity, record, Kept::later));
        List<Object> trail =
                List.of(steps.at(step.getKey()), steps.at(steps.end(step.getKey())), Note.join(Set.of(note)));
        for (Object entity : latest.keySet().stream().sorted(order::compareKeys).toList()) {
            Kept kept = requireNonNull(latest.get(entity));
            List<@Nullable Object> stored = RowCodec.decode(kept.row()).get(0);
            int key = stored.size() - 1 - node.routedBy().size();
            List<Long> tags = tags(stored.subList(key, stored.size() - 1), kept.revision());
            if (tags.isEmpty()) {
                latest.remove(entity);
            }
            for (int i = 0; i < tags.size() && Boolean.TRUE.equals(stored.get(PASSES)); i++) {
                List<@Nullable Object> row = new ArrayList<>(stored.subList(SHOWN, key));
                row.addAll(trail);
                row.add(tags.get(i));
                add(row);
            }
        }
        flush();
        passWatermark(step.getKey() + 1);
    }

    /** Of the queries that want a row with these literals. A plan that is not shared has one query. */
    private List<Long> tags(List<@Nullable Object> literals, long revision) {
        return literals.isEmpty()
                ? List.of(0L)
                : context.routes().routes(Series.canonical(literals)).stream()
                        .filter(route -> route.joined() <= revision)
                        .map(RouteTable.Route::tag)
                        .toList();
    }

    private static long time(List<@Nullable Object> stored) {
        return (Long) requireNonNull(stored.get(stored.size() - 1));
    }

    private static void save(Map<Object, Kept> records, SavedState.Writer out) {
        out.numbers(records.size());
        for (Kept record : records.values()) {
            out.numbers(record.revision());
            out.bytes(record.row());
        }
    }

    private static Map<Object, Kept> records(SavedState.Reader in) {
        Map<Object, Kept> records = new HashMap<>();
        for (int left = in.length(); left > 0; left--) {
            long revision = in.numbers(1)[0];
            byte[] bytes = in.bytes();
            List<@Nullable Object> row = RowCodec.decode(bytes).get(0);
            records.put(Spelled.unquoted(requireNonNull(row.get(ENTITY))), new Kept(time(row), revision, bytes));
        }
        return records;
    }
}
