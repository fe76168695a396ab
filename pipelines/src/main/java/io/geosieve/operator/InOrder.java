package io.geosieve.operator;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Passes on items numbered 0, 1, 2 and so on in that order, however they arrive. Not thread-safe. */
public final class InOrder<T> {
    private final Consumer<T> receiver;
    private final Map<Long, T> early = new HashMap<>();
    private long next;

    public InOrder(Consumer<T> receiver) {
        this.receiver = receiver;
    }

    public void add(long sequence, T item) {
        early.put(sequence, item);
        for (T due = early.remove(next); due != null; due = early.remove(next)) {
            next++;
            receiver.accept(due);
        }
    }
}
