package io.geosieve.connector.history;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/** Iterators that do no work ahead, as that of a flattened stream does. */
final class LazyIterators {
    private LazyIterators() {}

    static <A, B> Iterator<B> flatten(Iterator<A> outer, Function<A, Iterator<B>> inner) {
        return new Iterator<>() {
            private Iterator<B> current = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                checkCancelled();
                while (!current.hasNext() && outer.hasNext()) {
                    current = inner.apply(outer.next());
                }
                return current.hasNext();
            }

            @Override
            public B next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return current.next();
            }
        };
    }

    static <T> Iterator<T> concat(Iterator<T> first, Iterator<T> second) {
        return flatten(List.of(first, second).iterator(), each -> each);
    }

    static void checkCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }
}
