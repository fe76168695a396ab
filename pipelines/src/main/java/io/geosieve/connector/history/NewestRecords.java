package io.geosieve.connector.history;

import java.util.Arrays;

/** Keeps so many of the newest records that it is offered. */
final class NewestRecords {
    private final long count;
    private Records records;
    private Extent wanted;

    NewestRecords(Records empty, long count, Extent wanted) {
        this.records = empty;
        this.count = count;
        this.wanted = wanted;
    }

    /** Where a record must be to have a chance. */
    Extent wanted() {
        return wanted;
    }

    Records records() {
        return records;
    }

    void offer(Records offered) {
        int before = records.size();
        for (int row = 0; row < offered.size(); row++) {
            if (wanted.holds(offered.time(row))) {
                records.add(offered, row);
            }
        }
        if (records.size() > before && records.size() >= count) {
            Records all = records;
            records = all.only(
                    Arrays.copyOf(RowSorter.sorted(all.size(), (a, b) -> all.compareAge(b, all, a)), (int) count));
            wanted = wanted.during(records.time(records.size() - 1), wanted.to());
        }
    }
}
