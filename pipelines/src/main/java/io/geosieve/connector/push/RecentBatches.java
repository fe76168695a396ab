package io.geosieve.connector.push;

import io.geosieve.model.BatchId;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The last batch of each recent sender, by which the writer knows repeats. A sender is remembered for at least the
 * {@link #LIFETIME}, or until {@link #SENDERS} others have come. It has two generations, and forgets the older one when the
 * newer has reached either limit, so it takes at most 32 MiB. For one thread.
 */
final class RecentBatches {
    static final Duration LIFETIME = Duration.ofHours(24);
    static final int SENDERS = 500_000;

    private Generation older = new Generation();
    private Generation newer = new Generation();
    private long newerSince;

    /** A hash table with linear probing. Senders are random, so they are their own hashes, and 0 marks a free slot. */
    private static final class Generation {
        /** Each sender is followed by its sequence and digest in one number. */
        long[] slots = new long[16];

        int size;

        int find(long sender) {
            int at = (Long.hashCode(sender) << 1) & (slots.length - 1);
            while (slots[at] != 0 && slots[at] != sender) {
                at = (at + 2) & (slots.length - 1);
            }
            return at;
        }

        void put(long sender, long last) {
            int at = find(sender);
            size += slots[at] == 0 ? 1 : 0;
            slots[at] = sender;
            slots[at + 1] = last;
            if (4 * size > slots.length) {
                long[] old = slots;
                slots = new long[2 * old.length];
                size = 0;
                for (int from = 0; from < old.length; from += 2) {
                    if (old[from] != 0) {
                        put(old[from], old[from + 1]);
                    }
                }
            }
        }

        void write(ByteBuffer out) {
            out.putInt(slots.length).putInt(size);
            for (int at = 0; at < slots.length; at += 2) {
                if (slots[at] != 0) {
                    out.putLong(slots[at]).putLong(slots[at + 1]);
                }
            }
        }

        /** The table has its full size at once: senders come in the order of their slots, and would crowd a small one. */
        void read(ByteBuffer in) {
            slots = new long[in.getInt()];
            for (int left = in.getInt(); left > 0; left--) {
                put(in.getLong(), in.getLong());
            }
        }
    }

    static RecentBatches read(ByteBuffer in) {
        RecentBatches batches = new RecentBatches();
        batches.newerSince = in.getLong();
        batches.older.read(in);
        batches.newer.read(in);
        return batches;
    }

    void write(ByteBuffer out) {
        out.putLong(newerSince);
        older.write(out);
        newer.write(out);
    }

    /** What {@link #write} needs. */
    int bytes() {
        return Long.BYTES + 4 * Integer.BYTES + 2 * Long.BYTES * (older.size + newer.size);
    }

    @Nullable
    BatchId last(long sender) {
        Generation holder = newer.slots[newer.find(sender)] != 0 ? newer : older;
        int at = holder.find(sender);
        return holder.slots[at] == 0
                ? null
                : new BatchId(sender, (int) (holder.slots[at + 1] >> Integer.SIZE), (int) holder.slots[at + 1]);
    }

    void add(BatchId id, long millis) {
        if (id.sender() == PushEntry.NO_SENDER.sender()) {
            return;
        }
        if (newer.size >= SENDERS || millis - newerSince >= LIFETIME.toMillis()) {
            older = newer;
            newer = new Generation();
            newerSince = millis;
        }
        newer.put(id.sender(), (long) id.sequence() << Integer.SIZE | Integer.toUnsignedLong(id.digest()));
    }
}
