package io.geosieve.state;

import io.geosieve.error.InputException;
import io.geosieve.model.Encodable;
import io.geosieve.model.Partial;
import io.geosieve.model.RateSpan;
import io.geosieve.model.Rates;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The stored form of an operator's state: a version byte, then big-endian numbers, and arrays and UTF-8 texts after their
 * lengths. Every later release must read every version.
 */
public final class SavedState {
    private static final byte VERSION = 1;

    private SavedState() {}

    public static final class Writer {
        private ByteBuffer out = ByteBuffer.allocate(256).put(VERSION);

        public byte[] toBytes() {
            return Arrays.copyOf(out.array(), out.position());
        }

        public void numbers(long... numbers) {
            for (long number : numbers) {
                room(Long.BYTES).putLong(number);
            }
        }

        public void texts(Collection<String> texts) {
            numbers(texts.size());
            texts.forEach(text -> bytes(text.getBytes(StandardCharsets.UTF_8)));
        }

        public void bytes(byte[] bytes) {
            numbers(bytes.length);
            room(bytes.length).put(bytes);
        }

        public void partial(Partial partial) {
            texts(List.of(partial.groups()));
            numbers(partial.panes());
            doubles(partial.state());
            bytes(partial.held().toBytes());
            numbers(partial.spans().size());
            for (RateSpan span : partial.spans()) {
                Rates rates = span.rates();
                numbers(span.from(), span.to(), span.overBudget() ? 1 : 0, span.layerChanged() ? 1 : 0);
                doubles(rates.read(), rates.others(), rates.fetched());
                texts(rates.thinned().keySet());
                doubles(rates.thinned().keySet().stream()
                        .mapToDouble(rates::keptOf)
                        .toArray());
            }
        }

        private void doubles(double... numbers) {
            numbers(numbers.length);
            for (double number : numbers) {
                room(Double.BYTES).putDouble(number);
            }
        }

        private ByteBuffer room(int bytes) {
            if (out.remaining() < bytes) {
                out = ByteBuffer.allocate(out.capacity() + Math.max(bytes, out.capacity() / 2))
                        .put(out.flip());
            }
            return out;
        }
    }

    public static final class Reader {
        private final ByteBuffer in;

        public Reader(byte[] saved) {
            in = ByteBuffer.wrap(saved);
            byte version = in.get();
            if (version != VERSION) {
                throw new InputException(
                        "a query's saved state has format " + version + ", and this release reads format " + VERSION);
            }
        }

        public long[] numbers(int count) {
            long[] numbers = new long[count];
            Arrays.setAll(numbers, i -> in.getLong());
            return numbers;
        }

        /** A number that counts things which follow, so that it cannot exceed the bytes left. */
        public int length() {
            long length = in.getLong();
            if (length < 0 || length > in.remaining()) {
                throw new BufferUnderflowException();
            }
            return (int) length;
        }

        public List<String> texts() {
            return Stream.generate(() -> new String(bytes(), StandardCharsets.UTF_8))
                    .limit(length())
                    .toList();
        }

        public byte[] bytes() {
            byte[] bytes = new byte[length()];
            in.get(bytes);
            return bytes;
        }

        public Partial partial() {
            String[] groups = texts().toArray(String[]::new);
            long[] panes = numbers(groups.length);
            double[] state = doubles();
            byte[] held = bytes();
            return new Partial(
                            panes,
                            groups,
                            state,
                            Stream.generate(this::span).limit(length()).toList())
                    .withHeld(new Encodable.Encoded(held));
        }

        private RateSpan span() {
            long[] head = numbers(4);
            double[] chances = doubles();
            List<String> groups = texts();
            double[] kept = doubles();
            Map<String, Double> thinned = new HashMap<>();
            for (int i = 0; i < kept.length; i++) {
                thinned.put(groups.get(i), kept[i]);
            }
            return new RateSpan(
                    head[0],
                    head[1],
                    new Rates(chances[0], thinned, chances[1], chances[2]),
                    head[2] == 1,
                    head[3] == 1);
        }

        private double[] doubles() {
            return Arrays.stream(numbers(length()))
                    .mapToDouble(Double::longBitsToDouble)
                    .toArray();
        }
    }
}
