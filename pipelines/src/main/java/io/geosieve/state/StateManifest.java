package io.geosieve.state;

import io.geosieve.error.LastingFailureException;
import java.nio.BufferUnderflowException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Where all that one operator has saved lies.
 *
 * @param layout describes what the bytes mean; empty for data-dir format 1, which did not say
 */
public record StateManifest(String layout, List<SavedPart> parts) {
    public static StateManifest of(byte[] bytes) {
        SavedState.Reader in = new SavedState.Reader(bytes);
        return new StateManifest(
                in.texts().get(0),
                Stream.generate(() -> new SavedPart(in.texts(), in.bytes(), in.numbers(1)[0]))
                        .limit(in.length())
                        .toList());
    }

    public static StateManifest ofFormat1(SavedPart chunks) {
        return new StateManifest("", List.of(chunks));
    }

    public byte[] toBytes() {
        SavedState.Writer out = new SavedState.Writer();
        out.texts(List.of(layout));
        out.numbers(parts.size());
        for (SavedPart part : parts) {
            out.texts(part.files());
            out.bytes(part.tail());
            out.numbers(part.keyGroups());
        }
        return out.toBytes();
    }

    public Stream<String> files() {
        return parts.stream().flatMap(part -> part.files().stream());
    }

    /**
     * Gives an operator the state of its key groups, which any number of earlier lanes may have saved.
     *
     * @throws LastingFailureException if the state is damaged, or has another layout than the operator's
     */
    public static void restore(
            List<StateManifest> saved, Stateful operator, String layout, long keyGroups, StateStore store) {
        try {
            saved.forEach(manifest -> manifest.restore(operator, layout, keyGroups | (1L << KeyGroups.COMMON), store));
            if (!saved.isEmpty()) {
                operator.restored();
            }
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new LastingFailureException(
                    "its saved state is damaged, or is that of another query. Drop the query and create it again", e);
        }
    }

    private void restore(Stateful operator, String needed, long keyGroups, StateStore store) {
        if (layout.isEmpty()) {
            // A number's key may have any spelling there, and so lie in any group. The operator picks its own keys.
            read(parts.get(0), KeyGroups.ALL, store, operator::restoreFormat1);
            return;
        }
        List<StatePart> state = operator.state();
        if (!layout.equals(needed) || parts.size() != state.size()) {
            throw new LastingFailureException("its saved state holds (" + layout + "), but the query now needs ("
                    + needed + "). Use the release that saved it, or replace the query");
        }
        for (int part = 0; part < parts.size(); part++) {
            read(parts.get(part), keyGroups, store, state.get(part)::restore);
        }
    }

    private static void read(SavedPart part, long keyGroups, StateStore store, Consumer<byte[]> chunks) {
        if ((part.keyGroups() & keyGroups) != 0) {
            part.files().forEach(file -> store.read(file, keyGroups, chunks));
            part.readTail(keyGroups, chunks);
        }
    }
}
