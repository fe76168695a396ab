package io.geosieve.operator;

import io.geosieve.model.Partial;

/** The first operator after an exchange. It takes what {@link Outlet#flush} gave, in place of batches. */
public interface Inlet {
    void merge(Partial partial);

    void advance(long watermark);

    void finish();

    boolean isSatisfied();

    Meter meter();
}
