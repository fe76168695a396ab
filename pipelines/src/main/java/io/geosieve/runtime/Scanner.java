package io.geosieve.runtime;

import io.geosieve.model.Parcel;
import java.util.List;

/** One thread's way through its share of a branch's input. */
public interface Scanner {
    /** Works on one block at most, and returns what is then due: nothing, or a parcel for the merge or for each lane. */
    List<Parcel> step();

    boolean hasEnded();

    /** False while so much of what it has sent waits in memory that it should not step. */
    boolean hasRoom();

    void close();
}
