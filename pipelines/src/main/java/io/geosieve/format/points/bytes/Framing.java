package io.geosieve.format.points.bytes;

/** Knows where the records of a format end. Thread-safe. */
public interface Framing {
    /** For formats in which every line is a record. */
    Framing LINES = (bytes, start, target, to, last) -> Lines.end(bytes, target - 1, to);

    /**
     * Finds the end of the last record that starts before {@code target}.
     *
     * @param start the start of a record, before {@code target}
     * @param last whether to decide on the bytes up to {@code to}, as no more will come
     * @return the place of the line break that ends it, or {@code to} if there is none yet
     */
    int lastEnd(byte[] bytes, int start, int target, int to, boolean last);
}
