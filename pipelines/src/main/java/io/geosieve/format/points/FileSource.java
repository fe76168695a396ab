package io.geosieve.format.points;

import io.geosieve.data.Batch;
import io.geosieve.error.InputException;
import io.geosieve.format.Block;
import io.geosieve.format.Picker;
import io.geosieve.format.PointReader;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.bytes.Buffers;
import io.geosieve.format.points.bytes.Cutter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The blocks of several files, one file after another. */
final class FileSource implements PointSource {
    private final List<PointFile> files;
    private final InputOrder order;
    private final Buffers buffers = new Buffers();
    private final Queue<Cutter> opened = new ConcurrentLinkedQueue<>();
    private final long totalBytes;
    private @Nullable Cutter cutter;
    private @Nullable InputException failure;
    private int partition;
    private long sequence;
    private long finishedBytes;
    private volatile long claimedBytes;
    private volatile boolean closed;

    FileSource(List<PointFile> files, Rejects rejects) {
        this.files = files;
        order = new InputOrder(files, rejects);
        boolean known = files.stream().allMatch(file -> file.size().isPresent());
        totalBytes =
                known ? files.stream().mapToLong(file -> file.size().orElse(0)).sum() : -1;
    }

    private record Claimed(PointFile file, Cutter.Claim claim) {}

    @Override
    public Optional<Block> nextBlock() {
        Claimed next = claim();
        if (next == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(next.claim().complete());
        } catch (IOException e) {
            throw Origin.unreadable(next.file().name(), e);
        }
    }

    private synchronized @Nullable Claimed claim() {
        while (failure == null && partition < files.size() && !closed) {
            PointFile file = files.get(partition);
            try {
                if (cutter == null) {
                    cutter = file.open(buffers);
                    opened.add(cutter);
                }
                Optional<Cutter.Claim> claim = cutter.claim(sequence, partition);
                if (claim.isPresent()) {
                    sequence++;
                    claimedBytes = finishedBytes + cutter.position();
                    return new Claimed(file, claim.get());
                }
                opened.remove(cutter);
                cutter = null;
                finishedBytes += file.size().orElse(0);
                claimedBytes = finishedBytes;
                partition++;
            } catch (IOException e) {
                failure = Origin.unreadable(file.name(), e);
            } catch (InputException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return null;
    }

    @Override
    public PointReader newReader() {
        return new PointReader() {
            private int current;
            private PointReader reader = files.get(0).newReader(order);

            private PointReader of(Block block) {
                if (block.partition() != current) {
                    current = block.partition();
                    reader = files.get(current).newReader(order);
                }
                return reader;
            }

            @Override
            public void readAll(Block block, Batch batch) {
                of(block).readAll(block, batch);
            }

            @Override
            public void frame(Block block, Batch batch) {
                of(block).frame(block, batch);
            }

            @Override
            public void frame(Block block, Batch batch, Picker picker) {
                of(block).frame(block, batch, picker);
            }

            @Override
            public void readPositions(Batch batch) {
                reader.readPositions(batch);
            }

            @Override
            public void readValues(Batch batch) {
                reader.readValues(batch);
            }

            @Override
            public void rejectWithoutEntity(long offset) {
                reader.rejectWithoutEntity(offset);
            }

            @Override
            public void finish() {
                reader.finish();
            }
        };
    }

    @Override
    public OptionalDouble progress() {
        return totalBytes < 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(Math.min(1, claimedBytes / Math.max(1.0, (double) totalBytes)));
    }

    /** Takes no lock, since a thread that waits on a pipe may hold it. */
    @Override
    public void close() {
        closed = true;
        for (Cutter open = opened.poll(); open != null; open = opened.poll()) {
            try {
                open.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
