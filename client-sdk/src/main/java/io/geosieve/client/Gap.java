package io.geosieve.client;

import io.geosieve.connection.Delivery;

/** A place in a subscription where rows are missing, or may be. */
public final class Gap {
    private final Delivery.Missed missed;

    Gap(Delivery.Missed missed) {
        this.missed = missed;
    }

    /** True if the cluster has restarted from a backup that ends before the subscriber's position. Any other restart leaves no gap. */
    public boolean isRestart() {
        return missed.restart();
    }

    /** One line for a log. */
    @Override
    public String toString() {
        return missed.message();
    }
}
