package io.geosieve.operator;

import io.geosieve.data.Series;
import io.geosieve.expr.CellOrder;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Tuples;
import io.geosieve.plan.Sort;
import io.geosieve.state.Reservation;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Sort}. It keeps only the rows that can still win. */
public final class SortOperator extends BatchOperator {
    private static final int FIRST_TRIM = 4096;
    private static final int BYTES_PER_CELL = 32;

    private final Reservation memory =
            reserveMemory("the rows of ORDER BY and LIMIT", "Ask for fewer with WHERE or LIMIT");
    private final Sort node;
    private final int width;

    /** Of a held row: its columns, its sort keys, then what it is limited by. */
    private final Evaluators cells;

    private final CellOrder order = new CellOrder();
    private final List<List<@Nullable Object>> held = new ArrayList<>();
    private final Tuples limited;
    private final Series[] limitKey;
    private long[] counts = new long[1];
    private int trimAt = FIRST_TRIM;
    private long bytes;

    public SortOperator(Sort node, ColumnSource input, OperatorContext context) {
        super(node.columns(), context);
        this.node = node;
        width = node.columns().size();
        cells = input.values(Stream.concat(node.columns().stream(), node.expressions().stream())
                .toList());
        limited = new Tuples(node.limitBy().size());
        limitKey = node.limitBy().stream().map(by -> new Series().reserve(1)).toArray(Series[]::new);
    }

    @Override
    public void process(int rows) {
        Series[] columns = cells.evaluate(rows);
        for (int row = 0; row < rows && !isFull(); row++) {
            take(Evaluators.row(columns, row, ZoneOffset.UTC));
        }
        flush();
        memory.resize(bytes + 160L * limited.size());
    }

    @Override
    public void advance(long watermark) {
        if (node.eachWindow()) {
            drain();
            passWatermark(watermark);
        }
    }

    @Override
    public void finish() {
        drain();
        passEnd();
    }

    @Override
    public boolean isSatisfied() {
        return (isFull() && !node.eachWindow()) || super.isSatisfied();
    }

    private boolean isFull() {
        return node.order().isEmpty() && node.limitBy().isEmpty() && counts[0] >= node.limit();
    }

    private void take(List<@Nullable Object> row) {
        if (node.order().isEmpty()) {
            if (admits(row)) {
                add(row);
            }
        } else {
            held.add(row);
            bytes += size(row);
            if (held.size() >= trimAt && node.limit() != Sort.NO_LIMIT) {
                trim();
                trimAt = Math.max(FIRST_TRIM, 2 * held.size());
            }
        }
    }

    /** Emits the rows in order, and starts afresh. */
    private void drain() {
        trim();
        held.forEach(this::add);
        flush();
        held.clear();
        bytes = 0;
        memory.resize(0);
    }

    private void trim() {
        held.sort(this::compare);
        List<List<@Nullable Object>> winners =
                held.stream().filter(this::admits).toList();
        held.clear();
        held.addAll(winners);
        bytes = held.stream().mapToLong(SortOperator::size).sum();
        limited.clear();
        counts = new long[1];
    }

    private boolean admits(List<@Nullable Object> row) {
        for (int i = 0; i < limitKey.length; i++) {
            limitKey[i].set(0, row.get(width + node.order().size() + i));
        }
        int key = limited.number(limitKey, 0);
        if (key == counts.length) {
            counts = Arrays.copyOf(counts, 2 * key);
        }
        return counts[key]++ < node.limit();
    }

    private int compare(List<@Nullable Object> a, List<@Nullable Object> b) {
        for (int i = 0; i < node.order().size(); i++) {
            Object left = a.get(width + i);
            Object right = b.get(width + i);
            int result = order.compare(left, right);
            if (result != 0) {
                Sort.Order by = node.order().get(i);
                boolean reversed = (left == null || right == null) ? by.nullsFirst() : by.descending();
                return reversed ? -result : result;
            }
        }
        return 0;
    }

    private static long size(List<@Nullable Object> row) {
        long size = 2 * BYTES_PER_CELL;
        for (Object cell : row) {
            size += BYTES_PER_CELL
                    + (cell instanceof String text
                            ? BYTES_PER_CELL + text.length()
                            : cell instanceof OffsetDateTime ? 2 * BYTES_PER_CELL : 0);
        }
        return size;
    }
}
