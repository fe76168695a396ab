package io.geosieve.runtime.jet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import io.geosieve.runtime.LaneMap;
import io.geosieve.state.StateChunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Which tracker follows which entities, in one execution of a job. An entity belongs to a shard, a shard to a partition of
 * the grid, and Jet deals the partitions out to the trackers. So a shard's part of a snapshot comes back to the tracker that
 * then gets its fixes, however many members there are.
 */
final class GridLanes implements LaneMap {
    private final List<int[]> partitions = new ArrayList<>();
    private final int[] laneOfShard = new int[StateChunk.SHARDS];
    private final int[] keyOfShard = new int[StateChunk.SHARDS];

    GridLanes(ProcessorMetaSupplier.Context context, int trackersPerMember) {
        for (int[] owned : context.partitionAssignment().values()) {
            for (int tracker = 0; tracker < Math.min(trackersPerMember, owned.length); tracker++) {
                partitions.add(IntStream.iterate(tracker, i -> i < owned.length, i -> i + trackersPerMember)
                        .map(i -> owned[i])
                        .toArray());
            }
        }
        partitions.sort(Comparator.comparingInt(each -> each[0]));
        Map<Integer, Integer> laneOfPartition = new HashMap<>();
        IntStream.range(0, partitions.size())
                .forEach(lane ->
                        Arrays.stream(partitions.get(lane)).forEach(partition -> laneOfPartition.put(partition, lane)));
        HazelcastInstance member = context.hazelcastInstance();
        Map<Integer, Integer> keyOfPartition = new HashMap<>();
        for (int key = 0; keyOfPartition.size() < laneOfPartition.size(); key++) {
            keyOfPartition.putIfAbsent(
                    member.getPartitionService().getPartition(key).getPartitionId(), key);
        }
        Arrays.setAll(
                laneOfShard, shard -> Objects.requireNonNull(laneOfPartition.get(shard % laneOfPartition.size())));
        Arrays.setAll(keyOfShard, shard -> Objects.requireNonNull(keyOfPartition.get(shard % laneOfPartition.size())));
    }

    @Override
    public int count() {
        return partitions.size();
    }

    @Override
    public int of(long hash) {
        return laneOfShard[StateChunk.share(hash, StateChunk.SHARDS)];
    }

    int ofShard(int shard) {
        return laneOfShard[shard];
    }

    /** Empty for a tracker that has no partition. */
    OptionalInt of(Processor.Context tracker) {
        int[] own = tracker.processorPartitions();
        OptionalInt lane = IntStream.range(0, count())
                .filter(each -> Arrays.equals(partitions.get(each), own))
                .findAny();
        if (lane.isEmpty() && own.length > 0) {
            throw new IllegalStateException("Jet has dealt the partitions out in an unknown way");
        }
        return lane;
    }

    /** A partition that leads to the lane. */
    int address(int lane) {
        return partitions.get(lane)[0];
    }

    /** A key that lies in the shard's partition. */
    int key(int shard) {
        return keyOfShard[shard];
    }
}
