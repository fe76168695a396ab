package io.geosieve.jet;

import io.geosieve.error.InputException;
import io.geosieve.model.Fixes;
import io.geosieve.read.Block;
import io.geosieve.read.PointSource;
import io.geosieve.read.points.field.Excerpt;
import io.geosieve.track.Atlas;
import io.geosieve.track.Counts;
import io.geosieve.track.Fidelity;
import io.geosieve.track.FileTracks;
import io.geosieve.track.FixReader;
import io.geosieve.track.Node;
import io.geosieve.track.TrackPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What the processors of a {@link TrackQuery} share with the thread that takes its results. */
public final class TrackRun {
    private static final int NODES_PER_CHUNK = 4096;
    private static final int CHUNKS_AHEAD = 8;
    private static final long PATIENCE_MILLIS = 100;

    /** Arrays double as they grow, and the collector needs room too. */
    private static final int HEAP_SHARES = 3;

    /** What a run has read and found. {@code rows} includes the rejected ones. */
    public record Totals(long rows, long filtered, Counts counts, Fidelity fidelity) {}

    private final TrackPlan plan;
    private final Atlas atlas;
    private final PointSource source;
    private final int lanes = Runtime.getRuntime().availableProcessors();

    /** Each lane's tracks, in chunks. An empty chunk is the last. */
    private final List<BlockingQueue<Deque<List<Node>>>> results = new ArrayList<>();

    private final AtomicLong rows = new AtomicLong();

    private final List<FixReader> readers = new CopyOnWriteArrayList<>();
    private final Counts counts = new Counts();
    private final Fidelity fidelity = new Fidelity();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private boolean complete;

    TrackRun(TrackPlan plan, Atlas atlas, PointSource source) {
        this.plan = plan;
        this.atlas = atlas;
        this.source = source;
        for (int lane = 0; lane < lanes; lane++) {
            results.add(new ArrayBlockingQueue<>(CHUNKS_AHEAD));
        }
    }

    int lanes() {
        return lanes;
    }

    boolean isComplete() {
        return complete;
    }

    FixReader newReader() {
        FixReader reader = new FixReader(plan, source.newReader(), lanes, entity -> FixReader.share(entity, lanes));
        readers.add(reader);
        return reader;
    }

    FileTracks newTracks() {
        return new FileTracks(plan.rules(), atlas, Runtime.getRuntime().maxMemory() / HEAP_SHARES / lanes);
    }

    Optional<Block> nextBlock() {
        return source.nextBlock();
    }

    List<Fixes> read(FixReader reader, Block block) {

        List<Fixes> dealt = reader.read(block);
        rows.addAndGet(reader.offered());

        return dealt;
    }

    /** Follows a lane's entities, at the pace at which their nodes are taken. */
    void follow(int lane, FileTracks tracks) {
        Deque<List<Node>> chunk = new ArrayDeque<>();
        int[] nodes = {0};
        tracks.finish(track -> {
            chunk.add(track);
            nodes[0] += track.size();
            if (nodes[0] >= NODES_PER_CHUNK) {
                handOver(lane, chunk);
                nodes[0] = 0;
            }
        });
        synchronized (this) {
            counts.add(tracks.counts());
            fidelity.add(tracks.fidelity());
        }
        if (!chunk.isEmpty()) {
            handOver(lane, chunk);
        }
        handOver(lane, chunk);
    }

    Totals merge(Predicate<List<Node>> tracks, LongConsumer waiting) throws InterruptedException {
        List<Deque<List<Node>>> chunks = new ArrayList<>();
        for (int lane = 0; lane < lanes; lane++) {
            chunks.add(take(lane, waiting));
        }
        if (sum(FixReader::identified) == 0 && sum(FixReader::unidentified) > 0) {
            throw new InputException("no row has an id in the column "
                    + Excerpt.of(plan.entity().name()) + ". Name the column that tells objects apart with --entity");
        }
        for (int lane = first(chunks); lane >= 0 && tracks.test(chunks.get(lane).remove()); lane = first(chunks)) {
            if (chunks.get(lane).isEmpty()) {
                chunks.set(lane, take(lane, waiting));
            }
        }
        complete = first(chunks) < 0;
        synchronized (this) {
            return new Totals(rows.get(), sum(FixReader::filtered), counts, fidelity);
        }
    }

    /** Only once a lane has handed over a chunk, by when the readers have ended. */
    private long sum(ToLongFunction<FixReader> count) {
        return readers.stream().mapToLong(count).sum();
    }

    /** Keeps the first failure as it was thrown, since Jet wraps it in messages that are not meant for users. */
    boolean keepingFailure(BooleanSupplier work) {
        try {
            return work.getAsBoolean();
        } catch (RuntimeException | Error e) {
            fail(e);
            throw e;
        }
    }

    void fail(Throwable cause) {
        failure.compareAndSet(null, cause);
    }

    void check() {
        Throwable cause = failure.get();
        if (cause != null) {
            throw cause instanceof RuntimeException plain ? plain : new CompletionException(cause);
        }
    }

    private static int first(List<Deque<List<Node>>> chunks) {
        int first = -1;
        for (int lane = 0; lane < chunks.size(); lane++) {
            if (!chunks.get(lane).isEmpty()
                    && (first < 0
                            || FileTracks.BY_ENTITY.compare(entity(chunks.get(lane)), entity(chunks.get(first))) < 0)) {
                first = lane;
            }
        }
        return first;
    }

    private static String entity(Deque<List<Node>> chunk) {
        return chunk.element().get(0).entity();
    }

    private Deque<List<Node>> take(int lane, LongConsumer waiting) throws InterruptedException {
        while (true) {
            Deque<List<Node>> chunk = results.get(lane).poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            if (chunk != null) {
                return chunk;
            }
            check();
            waiting.accept(rows.get());
        }
    }

    private void handOver(int lane, Deque<List<Node>> chunk) {
        Deque<List<Node>> copy = new ArrayDeque<>(chunk);
        chunk.clear();
        try {
            while (!results.get(lane).offer(copy, PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
                check();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
