package io.geosieve.format;

import io.geosieve.data.Batch;

/**
 * Turns blocks into batches, on one thread. A block is read either by {@link #readAll}, or in steps that each cost
 * only for the rows still in the batch: {@link #frame}, {@link #readPositions}, {@link #readValues}, with {@link
 * Batch#retain} between them. Both ways give the same numbers and reject the same records. {@link #finish} ends both.
 */
public interface PointReader {
    /** Replaces the batch's content with every usable record of the block, in order, with all columns. */
    void readAll(Block block, Batch batch);

    /** Replaces the batch's content with every record of the block, unparsed: only the offsets are set. */
    void frame(Block block, Batch batch);

    /**
     * Like {@link #frame(Block, Batch)}, but leaves only the picked records. A reader may know a faster way, so one that
     * wraps another should pass this call on.
     */
    default void frame(Block block, Batch batch, Picker picker) {
        frame(block, batch);
        if (batch.size() > 0) {
            int picked = picker.pick(batch.offset()[0], batch.size());
            batch.retain(picker.picked(), picked);
        }
    }

    /** Sets lon, lat, and time and altitude if they were asked for. Removes the rows that it rejects. */
    void readPositions(Batch batch);

    /** Sets the values. It rejects nothing, because the sampler has counted rows whose values are never read. */
    void readValues(Batch batch);

    /** Counts a record of the block as rejected, by its offset. Only the caller knows which field names the entity. */
    default void rejectWithoutEntity(long offset) {
        throw new UnsupportedOperationException("this reader serves no tracks");
    }

    /** Reports the block's rejects and gives up its bytes. */
    void finish();
}
