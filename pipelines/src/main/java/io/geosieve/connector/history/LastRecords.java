package io.geosieve.connector.history;

import io.geosieve.data.Series;
import io.geosieve.expr.Tuples;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.Reservation;

/** Keeps the last record of each entity that it is offered. A record without an entity is nobody's last. */
final class LastRecords {
    /** A cell's kind, number and reference, in arrays that may be half empty. */
    private static final int BYTES_PER_CELL = 32;

    private static final int BYTES_PER_TEXT = 40;

    private final Records last;
    private final int entity;
    private final Reservation memory;
    private final Tuples entities = new Tuples(1);
    private long bytes;

    LastRecords(Records empty, int entity, MemoryAccount account) {
        this.last = empty;
        this.entity = entity;
        memory = account.reserve("the last record of each entity", "Ask for fewer with a lower bound on time");
    }

    Records records() {
        return last;
    }

    void offer(Records offered, Extent wanted) {
        Series[] key = {offered.column(entity)};
        for (int row = 0; row < offered.size(); row++) {
            if (wanted.holds(offered.time(row)) && !key[0].isNull(row)) {
                int number = entities.number(key, row);
                if (number == last.size()) {
                    last.add(offered, row);
                    bytes += size(number);
                } else if (offered.compareAge(row, last, number) > 0) {
                    last.set(number, offered, row);
                }
            }
        }
        memory.resize(bytes);
    }

    /** An entity's first record stands for its later ones. */
    private long size(int row) {
        long size = BYTES_PER_CELL;
        for (int column : last.present()) {
            Series values = last.column(column);
            size += BYTES_PER_CELL
                    + (values.isText(row) ? BYTES_PER_TEXT + values.text(row).length() : 0);
        }
        return size;
    }
}
