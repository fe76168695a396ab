package io.geosieve.model;

/**
 * How far a lane of an endless stream has come.
 *
 * @param lanes how many lanes its branch has
 * @param watermark no later row of the lane has an earlier time
 * @param arrivalMillis when the block that made the parcel's rows due entered the source; 0 if none did
 * @param saved the manifest of the state that the lane has just saved for a checkpoint; else empty
 */
@SuppressWarnings("ArrayRecordComponent")
public record LaneMark(int lanes, long watermark, long arrivalMillis, byte[] saved) {}
