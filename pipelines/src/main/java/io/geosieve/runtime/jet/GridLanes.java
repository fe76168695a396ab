package io.geosieve.runtime.jet;

import com.hazelcast.jet.core.Processor;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import io.geosieve.runtime.LaneMap;
import io.geosieve.state.KeyGroups;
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
 * Which lane has which keys, in one execution of a job. A key belongs to a key group, a group to a partition of the grid, and
 * Jet deals the partitions out to the lanes.
 */
final class GridLanes implements LaneMap {
    private final List<int[]> partitions = new ArrayList<>();
    private final int[] laneOfGroup = new int[KeyGroups.COUNT];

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
        Arrays.setAll(
                laneOfGroup, group -> Objects.requireNonNull(laneOfPartition.get(group % laneOfPartition.size())));
    }

    @Override
    public int count() {
        return partitions.size();
    }

    @Override
    public int of(long hash) {
        return laneOfGroup[KeyGroups.of(hash)];
    }

    long keyGroups(int lane) {
        return IntStream.range(0, KeyGroups.COUNT)
                .filter(group -> laneOfGroup[group] == lane)
                .mapToLong(group -> 1L << group)
                .sum();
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
}
