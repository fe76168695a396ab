package io.geosieve.model;

/** Rows on their way to another thread. They become bytes only if that is on another member. */
public interface Encodable {
    Encodable NOTHING = new Encoded(new byte[0]);

    byte[] toBytes();

    /** As they arrive from another member. */
    record Encoded(byte[] toBytes) implements Encodable {}
}
