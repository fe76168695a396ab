package io.geosieve.connector.history;

import io.geosieve.data.Series;
import io.geosieve.error.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a history's {@link LatestTable} close to its manifest, by merging it with the parts that it does not cover. It holds a
 * row group of each in memory, however many entities there are. For the thread of the {@link HistoryWriter}.
 */
final class LatestWriter {
    /** The table is rewritten once the new records are so many times its rows, so that each record pays for a fraction of a row. */
    private static final int RECORDS_PER_ROW = 4;

    /** One step takes no more, unless the table is large, so that new records do not wait long for the writer. */
    private static final long STEP_RECORDS = 1 << 22;

    private static final int STEP_PARTS = 16;

    /** With no new manifest, only the clock can make it due, by reaching records that were ahead. */
    private static final long CHECK_MILLIS = 60_000;

    private final HistoryFolder folder;
    private final Set<Part> unreadable = new HashSet<>();
    private long checkedVersion;
    private long checkDue;

    LatestWriter(HistoryFolder folder) {
        this.folder = folder;
    }

    /** Writes a new table if one is due, and tells whether there may be more to do. */
    boolean step(HistorySnapshot view, long nowMillis) throws IOException {
        Manifest manifest = view.manifest();
        if (view.plan().entity() == HistoryPlan.NONE
                || (manifest.version() == checkedVersion && nowMillis < checkDue)) {
            return false;
        }
        long moment = nowMillis + HistorySearch.AHEAD_MILLIS;
        LatestTable old = view.files().latest().current().orElse(null);
        List<Part> covered = new ArrayList<>();
        List<Part> pending = new ArrayList<>();
        unreadable.retainAll(manifest.parts());
        for (Part part : manifest.parts()) {
            if (old != null && old.covers(part, moment)) {
                covered.add(part);
            } else if (part.extent().from() <= moment && !unreadable.contains(part)) {
                pending.add(part);
            }
        }
        long worth = RECORDS_PER_ROW * (old == null ? 0 : old.rows());
        // One that is ahead of the manifest was left by a restore from a backup.
        boolean outdated = old != null && (old.removed() != manifest.removed() || old.version() > manifest.version());
        boolean more = false;
        if (pending.stream().mapToLong(Part::records).sum() > worth || outdated) {
            Merge merge = new Merge(view, old, moment);
            long records = 0;
            while (!pending.isEmpty() && records < Math.max(worth, STEP_RECORDS) && merge.parts.size() < STEP_PARTS) {
                Part newest = pending.remove(pending.size() - 1);
                merge.parts.add(newest);
                records += newest.records();
            }
            more = write(merge, covered) || (!pending.isEmpty() && merge.horizon > moment + CHECK_MILLIS);
        }
        checkedVersion = more ? 0 : manifest.version();
        checkDue = nowMillis + CHECK_MILLIS;
        return more;
    }

    /** Tells whether it has left new work: parts that are no longer covered, or all of it if a file could not be read. */
    private boolean write(Merge merge, List<Part> covered) throws IOException {
        HistorySnapshot view = merge.view;
        Path draft = folder.draft();
        try {
            Set<Long> tags;
            try (PartWriter out = new PartWriter(merge.layout, view.plan().entity(), draft)) {
                long rows = merge.into(out);
                // An entity that has lost its row may have an earlier record in a part that this step has not read.
                tags = Stream.concat(
                                covered.stream().filter(part -> part.extent().from() > merge.lostUntil),
                                merge.parts.stream())
                        .map(LatestTable::tag)
                        .collect(Collectors.toSet());
                LatestTable.describe(out, rows, merge.horizon, view.manifest(), tags);
                out.finish();
            }
            view.files().latest().replace(draft);
            return tags.size() < covered.size() + merge.parts.size();
        } catch (InputException e) {
            // A query that needs a damaged part names it.
            if (merge.reading == null) {
                view.files().latest().deleteAll();
            } else {
                unreadable.add(merge.reading);
            }
            return true;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** A record, and the tag of its part. */
    private record Candidate(Records records, int row, long part) {
        int compareAge(Candidate other) {
            return records.compareAge(row, other.records, other.row);
        }
    }

    /** One pass over the old table and some parts, key by key. */
    private static final class Merge {
        final HistorySnapshot view;
        final HistoryPlan plan;
        final HistoryPlan layout;
        final List<Part> parts = new ArrayList<>();
        final @Nullable LatestTable old;
        final long moment;
        long horizon;

        /** The latest time of a row that was dropped, and for which no record as late was found. */
        long lostUntil = Long.MIN_VALUE;

        /** Null while it reads the old table. */
        @Nullable
        Part reading;

        /** Of the key in hand, one for each entity: texts such as 7 and 07 share a key. */
        private final List<Candidate> best = new ArrayList<>();

        Merge(HistorySnapshot view, @Nullable LatestTable old, long moment) {
            this.view = view;
            this.old = old;
            this.moment = moment;
            plan = view.plan();
            layout = LatestTable.layout(plan);
            horizon = old != null && moment <= old.horizon() ? old.horizon() : Long.MAX_VALUE;
        }

        /** Returns the number of rows. */
        long into(PartWriter out) throws IOException {
            List<PartCursor> cursors = new ArrayList<>();
            for (Part part : parts) {
                reading = part;
                cursors.add(new PartCursor(plan, view.files().of(part, plan.entity()), plan.entity()));
                cursors.get(cursors.size() - 1).next();
            }
            LongPredicate present = old == null ? part -> false : old.isIn(view.manifest());
            if (old != null) {
                reading = null;
                cursors.add(new PartCursor(layout, old.file(), plan.entity()));
                cursors.get(cursors.size() - 1).next();
            }
            long[] tags = parts.stream().mapToLong(LatestTable::tag).toArray();
            Records row = layout.newRecords();
            row.grow(1);
            int[] stored = plan.stored();
            long rows = 0;
            for (PartCursor first = first(cursors); first != null; first = first(cursors)) {
                long key = first.key;
                best.clear();
                for (int i = 0; i < cursors.size(); i++) {
                    reading = i < tags.length ? parts.get(i) : null;
                    for (PartCursor at = cursors.get(i); !at.ended && at.key == key; at.next()) {
                        if (reading != null) {
                            offerRecord(new Candidate(at.records, at.row, tags[i]));
                        } else {
                            offerRow(
                                    new Candidate(
                                            at.records,
                                            at.row,
                                            at.records.column(plan.width()).integer(at.row)),
                                    present);
                        }
                    }
                }
                for (Candidate last : best) {
                    for (int column : stored) {
                        row.column(column).copy(0, last.records().column(column), last.row());
                    }
                    row.column(plan.width()).setInteger(0, last.part());
                    out.write(row, 0);
                    rows++;
                }
            }
            return rows;
        }

        private static @Nullable PartCursor first(List<PartCursor> cursors) {
            PartCursor first = null;
            for (PartCursor cursor : cursors) {
                first = !cursor.ended && (first == null || cursor.key < first.key) ? cursor : first;
            }
            return first;
        }

        private void offerRecord(Candidate record) {
            long time = record.records().time(record.row());
            if (time > moment) {
                horizon = Math.min(horizon, time - 1);
            } else if (!record.records().column(plan.entity()).isNull(record.row())) {
                keepIfLater(record, find(record));
            }
        }

        /** It comes after the parts' records of its key. */
        private void offerRow(Candidate row, LongPredicate present) {
            int known = find(row);
            long time = row.records().time(row.row());
            if (time <= moment && present.test(row.part())) {
                keepIfLater(row, known);
            } else if (known < 0 || best.get(known).compareAge(row) < 0) {
                lostUntil = Math.max(lostUntil, time);
            }
        }

        private void keepIfLater(Candidate candidate, int known) {
            if (known < 0) {
                best.add(candidate);
            } else if (candidate.compareAge(best.get(known)) > 0) {
                best.set(known, candidate);
            }
        }

        private int find(Candidate candidate) {
            Series entities = candidate.records().column(plan.entity());
            for (int i = 0; i < best.size(); i++) {
                if (entities.same(
                        candidate.row(),
                        best.get(i).records().column(plan.entity()),
                        best.get(i).row())) {
                    return i;
                }
            }
            return -1;
        }
    }
}
