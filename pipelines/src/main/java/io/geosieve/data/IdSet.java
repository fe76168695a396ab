package io.geosieve.data;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** A set of long numbers, as small bitmaps, so that neither a few far apart nor a long run of them takes much room. For one thread. */
public final class IdSet {
    private static final int PAGE_BITS = 10;
    private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

    /** A full bitmap with its entry in the map. */
    private static final int PAGE_BYTES = 240;

    private final Map<Long, BitSet> pages = new HashMap<>();

    public static IdSet read(DataInput in) throws IOException {
        IdSet ids = new IdSet();
        for (int left = in.readInt(); left > 0; left--) {
            long page = in.readLong();
            byte[] bits = new byte[in.readUnsignedByte()];
            in.readFully(bits);
            ids.pages.put(page, BitSet.valueOf(bits));
        }
        return ids;
    }

    public void write(DataOutput out) throws IOException {
        out.writeInt(pages.size());
        for (Map.Entry<Long, BitSet> page : pages.entrySet()) {
            byte[] bits = page.getValue().toByteArray();
            out.writeLong(page.getKey());
            out.writeByte(bits.length);
            out.write(bits);
        }
    }

    public void add(long id) {
        pages.computeIfAbsent(id >>> PAGE_BITS, page -> new BitSet()).set((int) id & IN_PAGE);
    }

    public boolean contains(long id) {
        BitSet page = pages.get(id >>> PAGE_BITS);
        return page != null && page.get((int) id & IN_PAGE);
    }

    public long size() {
        return pages.values().stream().mapToLong(BitSet::cardinality).sum();
    }

    /** How much of the heap it takes at most. */
    public long bytes() {
        return (long) pages.size() * PAGE_BYTES;
    }
}
