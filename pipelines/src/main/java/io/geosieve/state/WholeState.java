package io.geosieve.state;

import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** State that is saved in one piece: a few numbers, or something that seldom changes. */
public final class WholeState implements StatePart {
    private final Consumer<SavedState.Writer> writer;
    private final Consumer<SavedState.Reader> reader;
    private final @Nullable LongSupplier version;
    private long savedVersion;

    /** It is saved at every checkpoint. */
    public WholeState(Consumer<SavedState.Writer> writer, Consumer<SavedState.Reader> reader) {
        this(writer, reader, null);
    }

    /** It is saved again only when its version is another. */
    public WholeState(
            Consumer<SavedState.Writer> writer, Consumer<SavedState.Reader> reader, @Nullable LongSupplier version) {
        this.writer = writer;
        this.reader = reader;
        this.version = version;
    }

    @Override
    public long size() {
        return 1;
    }

    @Override
    public long changes() {
        return version != null && version.getAsLong() == savedVersion ? 0 : UNKNOWN;
    }

    @Override
    public void save(boolean whole, Chunks out) {
        savedVersion = version == null ? 0 : version.getAsLong();
        SavedState.Writer state = new SavedState.Writer();
        writer.accept(state);
        out.write(KeyGroups.COMMON, state.toBytes());
    }

    @Override
    public void restore(byte[] chunk) {
        reader.accept(new SavedState.Reader(chunk));
    }
}
