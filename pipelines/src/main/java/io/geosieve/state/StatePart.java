package io.geosieve.state;

/**
 * A part of an operator's state that is saved by itself: whole at first, and then mostly just its changes. Most operators
 * need only {@link KeyedState} and {@link WholeState}. All calls come on the operator's thread.
 */
public interface StatePart {
    /** What {@link #changes} gives if the part has not kept track of them. */
    long UNKNOWN = Long.MAX_VALUE;

    /** Takes saved state. Chunks should be small, so that saving takes little memory. */
    interface Chunks {
        void write(int keyGroup, byte[] chunk);
    }

    /** How much it holds, in any unit. */
    long size();

    /** How much has changed since the last save, in the same unit. */
    long changes();

    /** Writes all that it holds, or what has changed since the last save. */
    void save(boolean whole, Chunks out);

    /** Takes up a chunk. Those of one key group come in the order of their writing, from the last whole save on. */
    void restore(byte[] chunk);
}
