package io.geosieve.connector.history;

import java.util.OptionalLong;

/** Goes through all records of a file in the order of their keys. It begins before the first, and holds one row group. */
final class PartCursor {
    Records records;
    int row = -1;
    long key;
    boolean ended;

    private final PartFile file;
    private final int order;
    private final int[] groups;
    private int group;

    PartCursor(HistoryPlan plan, PartFile file, int order) {
        this.file = file;
        this.order = order;
        groups = file.groups(Extent.ALL, OptionalLong.empty());
        records = plan.newRecords();
    }

    /** False at the end. */
    boolean next() {
        for (row++; row == records.size(); row = 0) {
            if (group == groups.length) {
                ended = true;
                return false;
            }
            records = file.read(groups[group++], Extent.ALL, OptionalLong.empty(), records.present());
        }
        key = records.key(order, row);
        return true;
    }
}
