package io.geosieve.model;

import java.util.List;

/**
 * How far a stream's scanner has come. Its {@link Parcel} holds exactly the records up to the positions, so the merge's
 * state is a checkpoint after any report.
 *
 * @param partitionCount of the whole stream; 0 while it is unknown
 * @param version a hash of the layer and tables that were joined
 */
public record ScanReport(
        int scanner,
        int partitionCount,
        List<PartitionReport> partitions,
        long version,

        ScanHealth health,
        RoutesSeen routes) {}
