package io.geosieve.operator.sort;

import io.geosieve.data.RowBatch;
import io.geosieve.data.Series;
import io.geosieve.state.Reservation;
import io.geosieve.state.SpillFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * A stable merge sort of any number of rows. Each page of rows is sorted into a run. When the memory pool has no more room,
 * the runs are merged into one on disk. For one thread.
 */
public final class ExternalSort implements AutoCloseable {
    private static final int PAGE_ROWS = 1 << 14;

    /** A merge holds one block of each run on disk, and gives its rows in such blocks. */
    private static final int BLOCK_BYTES = 1 << 16;

    /** So many files of one level are merged into one of the next, so that few are open at once. */
    private static final int FAN_IN = 32;

    private static final int IN_MEMORY = 0;

    private final int width;
    private final RowComparator order;
    private final Reservation memory;

    /** In the order in which their rows came, and so by falling level. */
    private final List<Run> runs = new ArrayList<>();

    private final RowBatch.Builder page;
    private long pageBytes;
    private long runBytes;
    private long size;
    private @Nullable Merge taken;

    /** Sorted rows, and how far a merge has come in them. */
    private final class Run {
        final int level;
        final @Nullable SpillFile file;
        RowBatch block = new RowBatch(0, new Series[0]);
        long bytes;
        int row;

        /** Its place among the runs of a merge, which decides ties. */
        int rank;

        Run(int level, @Nullable SpillFile file) {
            this.level = level;
            this.file = file;
        }

        /** Tells whether it has a row, for which it may have to read a block. */
        boolean hasRow() {
            if (row == block.size()) {
                hold(RowBatch.of(file == null ? new byte[0] : file.read(in -> in.readNBytes(in.readInt()))));
            }
            return row < block.size();
        }

        void hold(RowBatch next) {
            runBytes -= bytes;
            block = next;
            row = 0;
            bytes = RowBatch.bytes(next.columns(), next.size());
            runBytes += bytes;
        }

        void close() {
            hold(RowBatch.of(new byte[0]));
            if (file != null) {
                file.close();
            }
        }
    }

    /** Gives the rows of several runs in order. Closing it drops the rest. */
    public final class Merge implements AutoCloseable {
        private final List<Run> all;
        private final PriorityQueue<Run> heads = new PriorityQueue<>((a, b) -> {
            int result = order.compare(a.block.columns(), a.row, b.block.columns(), b.row);
            return result != 0 ? result : Integer.compare(a.rank, b.rank);
        });

        /** Takes over the runs from this one on. */
        private Merge(int first) {
            List<Run> own = runs.subList(first, runs.size());
            for (Run run : own) {
                run.rank = heads.size();
                if (run.hasRow()) {
                    heads.add(run);
                }
            }
            all = List.copyOf(own);
            own.clear();
        }

        /** The next block; an empty one at the end. */
        public RowBatch next() {
            memory.account().check();
            RowBatch.Builder block = new RowBatch.Builder(width);
            for (long bytes = 0; bytes < BLOCK_BYTES && !heads.isEmpty(); ) {
                Run run = heads.remove();
                block.add(run.block.columns(), run.row, run.row + 1);
                for (Series column : run.block.columns()) {
                    bytes += Series.BYTES_PER_ROW + Series.sizeOf(column.reference(run.row));
                }
                run.row++;
                if (run.hasRow()) {
                    heads.add(run);
                }
            }
            memory.resize(bytes());
            return block.take();
        }

        @Override
        public void close() {
            all.forEach(Run::close);
        }
    }

    public ExternalSort(int width, RowComparator order, Reservation memory) {
        this.width = width;
        this.order = order;
        this.memory = memory;
        page = new RowBatch.Builder(width);
    }

    /** Of the rows that were added since the last {@link #take}. */
    public long size() {
        return size;
    }

    public void add(Series[] columns, int rows) {
        page.add(columns, 0, rows);
        pageBytes += RowBatch.bytes(columns, rows);
        size += rows;
        if (page.size() >= PAGE_ROWS) {
            sortPage();
        }
        if (!memory.tryResize(bytes())) {
            sortPage();
            spill();
        }
    }

    /** Hands over all rows so far. Others may be added while these are read. */
    public Merge take() {
        sortPage();
        size = 0;
        taken = new Merge(0);
        return taken;
    }

    /** Drops all rows. It can then be used again. */
    @Override
    public void close() {
        if (taken != null) {
            taken.close();
        }
        runs.forEach(Run::close);
        runs.clear();
        page.take();
        pageBytes = 0;
        size = 0;
        memory.resize(0);
    }

    /** The page's arrays may be half empty, and are copied when it is sorted. */
    private long bytes() {
        return runBytes + pageBytes + 2L * Series.BYTES_PER_ROW * width * page.size();
    }

    private void sortPage() {
        RowBatch rows = page.take();
        pageBytes = 0;
        int[] places = order.sort(rows.columns(), rows.size());
        Series[] sorted = new Series[width];
        Arrays.setAll(sorted, column -> new Series().gather(rows.columns()[column], places, rows.size()));
        Run run = new Run(IN_MEMORY, null);
        run.hold(new RowBatch(rows.size(), sorted));
        runs.add(run);
    }

    private void spill() {
        for (int level = IN_MEMORY; level == IN_MEMORY || runs.size() - firstOf(level) >= FAN_IN; level++) {
            try (Merge merge = new Merge(firstOf(level))) {
                runs.add(new Run(level + 1, write(merge)));
            }
        }
        memory.resize(bytes());
    }

    /** Where the runs of this level begin. None of a lower level is left. */
    private int firstOf(int level) {
        return (int) runs.stream().filter(run -> run.level > level).count();
    }

    /** Each block after its length, and a length of 0 at the end. */
    private static SpillFile write(Merge merge) {
        return SpillFile.of(out -> {
            for (RowBatch block = merge.next(); block.size() > 0; block = merge.next()) {
                byte[] bytes = block.toBytes();
                out.writeInt(bytes.length);
                out.write(bytes);
            }
            out.writeInt(0);
        });
    }
}
