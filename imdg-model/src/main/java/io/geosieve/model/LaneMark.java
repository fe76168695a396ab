package io.geosieve.model;

import org.jspecify.annotations.Nullable;

/**
 * How far a lane of an endless stream has come.
 *
 * @param lanes how many lanes its branch has
 * @param watermark no later row of the lane has an earlier time
 * @param arrivalMillis when the block that made the parcel's rows due entered the source; 0 if none did
 * @param parked the file to which the lane has just written all its state
 */
public record LaneMark(
        int lanes,
        long watermark,
        long arrivalMillis,
        @Nullable String parked) {}
