package io.geosieve.format.points.row;

import io.geosieve.data.Batch;
import io.geosieve.format.Picker;
import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Span;
import io.geosieve.format.points.bytes.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * Finds a small sample of a block's records without visiting the others, in text that has no quote. The bytes are cut
 * into slots shorter than a line, slots are picked, and a record is taken if the line before it ends in a picked one. So
 * every record has the same chance, whatever its length. The rest of the block is only searched for quotes and has its
 * lines counted, blank ones included.
 */
final class Skimmer {
    /** Above this share, {@link Framer} finds every record sooner than this finds the picked ones. */
    private static final double HIGHEST_SHARE = 0.25;
    /** A slot is no longer than any of this many first lines. Two shorter lines in one slot are taken together. */
    private static final int LINES_MEASURED = 32;

    private static final int LONGEST_SLOT = 32;
    private static final int TILE_WORDS = 512;
    /** A byte of the tally counts in seven bits. */
    private static final int TILES_PER_SUM = 127;

    private static final long ABOVE_BREAKS = Words.repeat('\r' + 1);
    /** Multiplying by this gathers the high bits of a word's bytes in its top byte. */
    private static final long GATHER = 0x0002040810204081L;

    private static final int UNFIT = -1;

    private final RecordScanner scanner;
    private final long quote;
    private final long[] tile = new long[TILE_WORDS];
    /** For each byte of a tile, the line feeds seen there, and in the high bit whether something unfit was. */
    private final long[] tally = new long[TILE_WORDS];

    Skimmer(RecordScanner scanner) {
        this.scanner = scanner;
        quote = Words.repeat(scanner.hasQuotes() ? '"' : 0);
    }

    /** Sets the batch's offsets, size and number offered. False, with the picker unused, if the block needs framing. */
    boolean skim(Span span, Batch batch, Picker picker) {
        int slot = picker.share() > HIGHEST_SHARE ? UNFIT : slotLength(span);
        int lines = slot < Long.BYTES ? UNFIT : countLines(span);
        if (lines == UNFIT) {
            return false;
        }
        // No line ends before the first record, so place 0 stands for that, and the slots follow.
        int picked = picker.pick(span.offset(), 1 + (span.to() - span.from() + slot - 1) / slot);
        batch.setSize(0);
        for (int i = 0; i < picked; i++) {
            int place = picker.picked()[i];
            if (place == 0) {
                add(span, span.from(), batch);
            } else {
                search(span, span.from() + (place - 1) * slot, slot, batch);
            }
        }
        batch.setOffered(lines);
        return true;
    }

    /** In whole words. Blank lines at either end of the block, where files tend to have them, make it unfit. */
    private int slotLength(Span span) {
        byte[] bytes = span.bytes();
        int last = span.to() - 1;
        if (last - span.from() < LONGEST_SLOT
                || bytes[last] != '\n'
                || Lines.isBreak(bytes[last - (bytes[last - 1] == '\r' ? 2 : 1)])) {
            return UNFIT;
        }
        int slot = LONGEST_SLOT;
        for (int line = 0, at = span.from(); line < LINES_MEASURED && at <= last; line++) {
            int next = Words.find(bytes, at, last, Lines.LF, Lines.CR, quote);
            next += bytes[next] == '\r' ? 1 : 0;
            if (bytes[next++] != '\n' || scanner.isBlank(at)) {
                return UNFIT;
            }
            slot = Math.min(slot, next - at);
            at = next;
        }
        return slot / Long.BYTES * Long.BYTES;
    }

    private int countLines(Span span) {
        byte[] bytes = span.bytes();
        long stray = bytes[span.to() - 2] == '\r' ? quote : Lines.CR;
        LongBuffer words = ByteBuffer.wrap(bytes, span.from(), span.to() - span.from())
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer();
        int rest = span.from() + words.remaining() * Long.BYTES;
        if (Words.find(bytes, rest, span.to(), quote, stray, stray) < span.to()) {
            return UNFIT;
        }
        int lines = Lines.count(bytes, rest, span.to());
        while (words.hasRemaining()) {
            Arrays.fill(tally, 0);
            for (int tiles = 0; tiles < TILES_PER_SUM && words.hasRemaining(); tiles++) {
                int size = Math.min(TILE_WORDS, words.remaining());
                words.get(tile, 0, size);
                addUp(tile, tally, size, quote, stray);
            }
            int feeds = sum(tally);
            if (feeds == UNFIT) {
                return UNFIT;
            }
            lines += feeds;
        }
        return lines;
    }

    /** The JIT vectorises this only while it is short, has no branch, and works on arrays of longs at one index. */
    private static void addUp(long[] words, long[] tally, int size, long quote, long stray) {
        for (int i = 0; i < size; i++) {
            long word = words[i];
            long ascii = ~word & Words.HIGH;
            long feeds = ((word ^ Lines.LF) - Words.ONES) & ascii;
            long unfit = (((word ^ quote) - Words.ONES) | ((word ^ stray) - Words.ONES)) & ascii;
            tally[i] = (tally[i] + (feeds >>> 7)) | unfit;
        }
    }

    private static int sum(long[] tally) {
        long seen = 0;
        int total = 0;
        for (long bytes : tally) {
            seen |= bytes;
            long pairs = (bytes + (bytes >>> 8)) & 0x00FF00FF00FF00FFL;
            total += (int) ((pairs * 0x0001000100010001L) >>> 48);
        }
        return (seen & Words.HIGH) == 0 ? total : UNFIT;
    }

    /** Adds each record that follows a line's end in the slot. */
    private static void search(Span span, int from, int slot, Batch batch) {
        byte[] bytes = span.bytes();
        long suspects = 0;
        if (from + slot < span.to()) {
            for (int at = 0; at < slot; at += Long.BYTES) {
                long word = Words.at(bytes, from + at);
                suspects |= (((word - ABOVE_BREAKS) & ~word & Words.HIGH) * GATHER) >>> 56 << at;
            }
        } else {
            suspects = (1L << (span.to() - 1 - from)) - 1;
        }
        for (; suspects != 0; suspects &= suspects - 1) {
            int at = from + Long.numberOfTrailingZeros(suspects);
            if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
                add(span, at + 1, batch);
            }
        }
    }

    private static void add(Span span, int start, Batch batch) {
        batch.reserve(batch.size() + 1);
        batch.offset()[batch.size()] = span.offset() + start - span.from();
        batch.setSize(batch.size() + 1);
    }
}
