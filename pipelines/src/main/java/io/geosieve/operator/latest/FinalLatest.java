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
import io.geosieve.state.KeyType;
import io.geosieve.state.KeyedState;
import io.geosieve.state.Packer;
import io.geosieve.state.Reservation;
import io.geosieve.state.SavedState;
import io.geosieve.state.StatePart;
import io.geosieve.state.WholeState;
import io.geosieve.window.PaneFinder;
import io.geosieve.window.Windows;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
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

    /** By entity, as of the last step that was emitted. */
    private final KeyedState<Object, Kept> settled =
            new KeyedState<>(KeyType.CELL, Kept::write, (key, in) -> Kept.read(in));

    /** The newest of each entity in each later step. */
    private final KeyedState<InStep, Kept> open =
            new KeyedState<>(InStep.TYPE, Kept::write, (key, in) -> Kept.read(in));

    /** By the start of each of those steps, its keys. */
    private final NavigableMap<Long, List<InStep>> openSteps = new TreeMap<>();

    private final Reservation memory = reserveMemory("the records of time = NOW", "Ask for fewer entities or columns");
    private long closedUntil = Long.MIN_VALUE;
    private long missedUntil = Long.MIN_VALUE;
    private int widest;

    /** A stored row, and the revision of the routes that it was read with. */
    private record Kept(long time, long revision, byte[] row) {
        static Kept read(ByteBuffer in) {
            return new Kept(Packer.varying(in), Packer.varying(in), Packer.bytes(in));
        }

        void write(Packer out) {
            out.putVarying(time).putVarying(revision).putBytes(row);
        }

        boolean replaces(@Nullable Kept earlier) {
            return earlier == null || time >= earlier.time;
        }
    }

    private record InStep(long start, Object entity) {
        static final KeyType<InStep> TYPE = KeyType.common(
                (key, out) -> KeyType.CELL.writer().accept(key.entity, out.putVarying(key.start)),
                in -> new InStep(Packer.varying(in), KeyType.CELL.reader().apply(in)));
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
        Arrays.stream(partial.panes()).filter(start -> start >= closedUntil).forEach(this::step);
        RowBatch batch = RowBatch.of(partial.rows());
        for (int i = 0; i < batch.size(); i++) {
            List<@Nullable Object> row = Evaluators.row(batch.columns(), i, context.zone());
            codec.add(row);
            widest = Math.max(widest, codec.size());
            keep(row, context.routesSeen().revision(), codec.take());
        }
        memory.resize((settled.size() + openSteps.size() + open.size()) * (BYTES_PER_RECORD + widest));
    }

    @Override
    public void advance(long watermark) {
        while (!openSteps.isEmpty() && steps.end(openSteps.firstKey()) <= watermark) {
            Map.Entry<Long, List<InStep>> step = openSteps.pollFirstEntry();
            step.getValue().forEach(key -> settled.put(key.entity(), requireNonNull(open.remove(key))));
            Note note = step.getKey() <= missedUntil ? Note.SKIPPED_UNREAD : Note.EXACT;
            emitStep(step.getKey(), settled.asMap(), note).forEach(settled::remove);
            closedUntil = steps.end(step.getKey());
        }
        passWatermark(panes.paneOf(watermark));
    }

    @Override
    public void noteMissed(long until) {
        missedUntil = Math.max(missedUntil, until);
    }

    @Override
    public void showOpen() {
        Map<Object, Kept> latest = new HashMap<>(settled.asMap());
        openSteps.forEach((start, keys) -> {
            keys.forEach(key -> latest.put(key.entity(), requireNonNull(open.get(key))));
            emitStep(start, latest, Note.PROVISIONAL).forEach(latest::remove);
        });
    }

    @Override
    public List<StatePart> state() {
        return List.of(new WholeState(this::saveSteps, this::restoreSteps), settled, open);
    }

    @Override
    public void restored() {
        settled.erase((entity, record) -> context.erased().has(node.entity(), entity));
        open.erase((key, record) -> context.erased().has(node.entity(), key.entity()));
        openSteps.values().forEach(List::clear);
        open.asMap().keySet().forEach(key -> step(key.start()).add(key));
    }

    @Override
    public void restoreFormat1(byte[] chunk) {
        SavedState.Reader in = new SavedState.Reader(chunk);
        closedUntil = in.numbers(1)[0];
        int later = in.length();
        restoreRecords(in);
        for (int left = later; left > 0; left--) {
            step(in.numbers(1)[0]);
            restoreRecords(in);
        }
    }

    private List<InStep> step(long start) {
        return openSteps.computeIfAbsent(start, first -> new ArrayList<>());
    }

    private void keep(List<@Nullable Object> row, long revision, byte[] stored) {
        Kept record = new Kept(time(row), revision, stored);
        InStep key = new InStep(panes.paneOf(record.time()), Spelled.unquoted(requireNonNull(row.get(ENTITY))));
        if (key.start() < closedUntil) {
            if (record.replaces(settled.get(key.entity()))) {
                settled.put(key.entity(), record);
            }
            return;
        }
        Kept earlier = open.get(key);
        if (earlier == null) {
            step(key.start()).add(key);
        }
        if (record.replaces(earlier)) {
            open.put(key, record);
        }
    }

    /** Returns the entities that no query wants any more. */
    private List<Object> emitStep(long start, Map<Object, Kept> latest, Note note) {
        List<Object> unwanted = new ArrayList<>();
        List<Object> trail = List.of(steps.at(start), steps.at(steps.end(start)), Note.join(Set.of(note)));
        for (Object entity : latest.keySet().stream().sorted(order::compareKeys).toList()) {
            Kept kept = requireNonNull(latest.get(entity));
            List<@Nullable Object> stored = RowCodec.decode(kept.row()).get(0);
            int key = stored.size() - 1 - node.routedBy().size();
            List<Long> tags = tags(stored.subList(key, stored.size() - 1), kept.revision());
            if (tags.isEmpty()) {
                unwanted.add(entity);
            }
            for (int i = 0; i < tags.size() && Boolean.TRUE.equals(stored.get(PASSES)); i++) {
                List<@Nullable Object> row = new ArrayList<>(stored.subList(SHOWN, key));
                row.addAll(trail);
                row.add(tags.get(i));
                add(row);
            }
        }
        flush();
        passWatermark(start + 1);
        return unwanted;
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

    private void saveSteps(SavedState.Writer out) {
        out.numbers(closedUntil, missedUntil, openSteps.size());
        openSteps.keySet().forEach(out::numbers);
    }

    private void restoreSteps(SavedState.Reader in) {
        closedUntil = in.numbers(1)[0];
        missedUntil = in.numbers(1)[0];
        Arrays.stream(in.numbers(in.length())).forEach(this::step);
    }

    private void restoreRecords(SavedState.Reader in) {
        for (int left = in.length(); left > 0; left--) {
            long revision = in.numbers(1)[0];
            byte[] stored = in.bytes();
            keep(RowCodec.decode(stored).get(0), revision, stored);
        }
    }
}
