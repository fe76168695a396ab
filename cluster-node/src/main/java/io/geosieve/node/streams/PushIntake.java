package io.geosieve.node.streams;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.model.GridNames;
import io.geosieve.model.PushBatch;
import io.geosieve.model.PushReader;
import io.geosieve.runtime.jet.HistoryJob;
import io.geosieve.runtime.jet.PushBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A member's door to the push streams. Thread-safe. */
final class PushIntake {
    /** Readers only move on, so an old reading of their places is safe; a new reader is seen within this time. */
    private static final long READING_NANOS = 100_000_000;

    private final HazelcastInstance member;
    private final StreamFiles files;
    private final Map<String, Object> turns = new ConcurrentHashMap<>();
    private volatile @Nullable Reading reading;

    private record Reading(long nanos, Map<String, PushReader> readers) {}

    PushIntake(HazelcastInstance member, StreamFiles files) {
        this.member = member;
        this.files = files;
    }

    PushBuffer buffer(String streamId) {
        return PushBuffer.open(member, streamId, () -> files.readPushed(streamId));
    }

    /** False if the batch must be sent again. After a start, that is so until each of the plans has marked its place. */
    boolean push(String streamId, PushBatch batch, List<StreamPlan> plans, @Nullable HistoryPlan history) {
        Map<String, PushReader> readers = readers();
        if (isHeld()
                || (history != null && !readers.containsKey(HistoryJob.reader(history)))
                || plans.stream().anyMatch(plan -> !hasMarked(plan, streamId, readers))) {
            return false;
        }
        long needed = readers.values().stream()
                .filter(reader -> reader.stream().equals(streamId))
                .mapToLong(PushReader::offset)
                .min()
                .orElse(Long.MAX_VALUE);
        PushBuffer buffer = buffer(streamId);
        synchronized (turns.computeIfAbsent(streamId, id -> new Object())) {
            if (!buffer.offer(batch, needed)) {
                return false;
            }
        }
        // A stop that began meanwhile may have saved the ring without this batch.
        return !isHeld();
    }

    /** Senders must be held. */
    void saveAll() {
        for (String streamId : PushBuffer.opened(member)) {
            files.writePushed(streamId, buffer(streamId).save());
        }
    }

    void drop(String streamId) {
        turns.remove(streamId);
        PushBuffer.destroy(member, streamId);
        files.deletePushed(streamId);
    }

    private boolean isHeld() {
        return member.getMap(GridNames.HOLDS).containsKey(GridNames.ALL_PLANS);
    }

    private Map<String, PushReader> readers() {
        Reading last = reading;
        if (last == null || System.nanoTime() - last.nanos() > READING_NANOS) {
            Map<String, PushReader> readers = new HashMap<>();
            member.<String, PushReader>getMap(GridNames.PUSH_READERS)
                    .entrySet()
                    .forEach(each -> readers.put(each.getKey(), each.getValue()));
            last = new Reading(System.nanoTime(), readers);
            reading = last;
        }
        return last.readers();
    }

    private static boolean hasMarked(StreamPlan plan, String streamId, Map<String, PushReader> readers) {
        List<StreamSource> streams = plan.streams();
        return IntStream.range(0, streams.size())
                .allMatch(branch ->
                        !streams.get(branch).id().equals(streamId) || readers.containsKey(plan.reader(branch)));
    }
}
