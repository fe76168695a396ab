package io.geosieve.connection;

import io.geosieve.model.BatchId;
import io.geosieve.model.Request;
import io.geosieve.model.RowCodec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers records into the rows of a {@link Request.Push}. For one thread. */
public final class RecordBatch {
    private final List<String> columns = new ArrayList<>();
    private final Map<String, Integer> places = new HashMap<>();
    private final RowCodec rows = new RowCodec();
    private @Nullable Object[] row = new Object[8];
    private int records;

    /** Its values are what {@link Cells#of} takes. */
    public void add(Map<String, ? extends @Nullable Object> record) {
        Arrays.fill(row, 0, columns.size(), null);
        record.forEach(this::put);
        rows.beginRow(columns.size());
        for (int column = 0; column < columns.size(); column++) {
            if (row[column] instanceof Instant time) {
                rows.addTime(time.toEpochMilli(), 0);
            } else {
                rows.addCell(row[column]);
            }
        }
        records++;
    }

    public int records() {
        return records;
    }

    public int columns() {
        return columns.size();
    }

    public int bytes() {
        return rows.size();
    }

    /** The request for what was added, which leaves this empty. */
    public Request.Push take(String stream, String streamId, BatchId id) {
        Request.Push push = new Request.Push(stream, streamId, id, List.copyOf(columns), rows.take());
        clear();
        return push;
    }

    public void clear() {
        rows.take();
        columns.clear();
        places.clear();
        records = 0;
    }

    private void put(String name, @Nullable Object value) {
        Integer place = places.get(name);
        if (place == null) {
            place = columns.size();
            places.put(name, place);
            columns.add(name);
            row = place < row.length ? row : Arrays.copyOf(row, 2 * place);
        }
        row[place] = value instanceof Instant ? value : Cells.of(value);
    }
}
