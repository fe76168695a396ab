package io.geosieve.state;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Saves one operator at each checkpoint. A part is saved whole the first time, and again whenever its files would be over
 * twice what it holds. In between, only its changes are added. For the operator's thread.
 */
public final class StateSaver {
    /** Fewer bytes stay in the manifest, so that a query with little state needs no file but its resume point. */
    private static final int TAIL_BYTES = 16 << 10;

    private static final int BUFFER_BYTES = 256 << 10;

    /** So many small files in a row are joined into one. */
    private static final int FILES_TO_JOIN = 16;

    private final String layout;
    private final StateStore store;
    private final List<Chain> chains;

    private record StateFile(String name, long bytes) {}

    public StateSaver(Stateful operator, String layout, StateStore store) {
        this.layout = layout;
        this.store = store;
        chains = operator.state().stream().map(Chain::new).toList();
    }

    /** The files that it names are durable once the store {@link StateStore#isDone is done}. */
    public StateManifest save() {
        return new StateManifest(layout, chains.stream().map(Chain::save).toList());
    }

    /** A part's last whole save, and its changes since. */
    private final class Chain implements StatePart.Chunks {
        private final StatePart part;
        private final List<StateFile> files = new ArrayList<>();
        private Packer buffer = new Packer();
        private @Nullable SavedPart saved;
        private StateStore.@Nullable NewFile file;
        private long keyGroups;

        /** In the part's own unit. */
        private long written;

        private long bytes;
        private long bytesWhenWhole;

        Chain(StatePart part) {
            this.part = part;
        }

        SavedPart save() {
            long changes = part.changes();
            if (saved != null && changes == 0) {
                return saved;
            }
            boolean whole = saved == null || changes > 2 * part.size() - written || bytes > 2 * bytesWhenWhole;
            if (saved != null && !whole) {
                buffer.putRaw(saved.tail(), 0, saved.tail().length - SavedPart.END.length);
                written += changes;
            } else {
                files.clear();
                keyGroups = 0;
                bytes = 0;
                written = part.size();
            }
            part.save(whole, this);
            bytesWhenWhole = whole ? bytes : bytesWhenWhole;
            if (file != null || (buffer.size() > TAIL_BYTES && store.hasFolder())) {
                StateStore.NewFile last = file();
                last.append(buffer.take());
                files.add(new StateFile(last.name(), last.finish()));
                file = null;
            }
            byte[] tail = buffer.putRaw(SavedPart.END, 0, SavedPart.END.length).take();
            buffer = new Packer();
            saved = new SavedPart(files.stream().map(StateFile::name).toList(), tail, keyGroups);
            return saved;
        }

        @Override
        public void write(int keyGroup, byte[] chunk) {
            SavedPart.frame(keyGroup, chunk, buffer);
            keyGroups |= 1L << keyGroup;
            bytes += chunk.length;
            if (buffer.size() >= BUFFER_BYTES && store.hasFolder()) {
                file().append(buffer.take());
            }
        }

        private StateStore.NewFile file() {
            if (file == null) {
                file = store.newFile();
                List<StateFile> small = files.subList(firstSmallFile(), files.size());
                if (small.size() >= FILES_TO_JOIN) {
                    for (StateFile each : small) {
                        file.copy(each.name(), each.bytes());
                    }
                    small.clear();
                }
            }
            return file;
        }

        /** A file is small if it has no more bytes than those after it together. So each copy at least doubles its file. */
        private int firstSmallFile() {
            int first = files.size();
            long after = 0;
            for (int i = files.size() - 1; i > 0; i--) {
                first = files.get(i).bytes() <= after ? i : first;
                after += files.get(i).bytes();
            }
            return first;
        }
    }
}
