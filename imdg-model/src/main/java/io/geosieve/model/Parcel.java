package io.geosieve.model;

import org.jspecify.annotations.Nullable;

/**
 * What one thread of a plan sends to the next: from a reader to a lane or the merge, or from a lane to the merge.
 *
 * @param branch which scan of the plan it comes from
 * @param lane the lane that it goes to or comes from
 * @param sequence the number of its block in an input that ends; or {@link #UNORDERED} if it covers many
 * @param report of an endless stream: how far its reader has come with this parcel, and how it is doing
 * @param mark null unless a lane of an endless stream sends it
 */
public record Parcel(
        int branch,
        int lane,
        long sequence,
        Partial partial,
        @Nullable ScanReport report,
        @Nullable LaneMark mark) {
    public static final long UNORDERED = -1;

    /** The same on its way to a lane that is reached by this number. */
    public Parcel addressedTo(int address) {
        return new Parcel(branch, address, sequence, partial, report, mark);
    }
}
