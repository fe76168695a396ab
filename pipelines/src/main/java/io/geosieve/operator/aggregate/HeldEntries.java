package io.geosieve.operator.aggregate;

import static java.util.Objects.requireNonNull;

import io.geosieve.model.Encodable;
import io.geosieve.model.Partial;
import io.geosieve.model.RowCodec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@link Partial#held} has. As bytes, each entry is a {@link RowCodec} row that begins with its cell and aggregate. */
record HeldEntries(List<Entry> all) implements Encodable {
    record Entry(int slot, int aggregate, List<@Nullable Object> state) {}

    static HeldEntries of(Encodable held) {
        return held instanceof HeldEntries entries
                ? entries
                : new HeldEntries(RowCodec.decode(held.toBytes()).stream()
                        .map(row -> new Entry(number(row.get(0)), number(row.get(1)), row.subList(2, row.size())))
                        .toList());
    }

    @Override
    public byte[] toBytes() {
        RowCodec out = new RowCodec();
        for (Entry entry : all) {
            List<@Nullable Object> row = new ArrayList<>(List.of((long) entry.slot(), (long) entry.aggregate()));
            row.addAll(entry.state());
            out.add(row);
        }
        return out.take();
    }

    private static int number(@Nullable Object cell) {
        return ((Long) requireNonNull(cell)).intValue();
    }
}
