package io.geosieve.format.points.row;

import io.geosieve.data.Batch;
import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.bytes.Span;
import io.geosieve.format.points.bytes.Words;

/**
 * Finds where the records of a block start, and nothing else: this is all that a skipped record costs. Records are of
 * much the same length, so as many bytes as the shortest one has are cleared without a branch, and the line break is
 * then in the next word or two. Any record that does not fit this is left to the scanner.
 */
final class Framer {
    private static final int MISS = -1;

    private final RecordScanner scanner;
    private final long flip;
    private final long below;
    private final int separator;
    private final int lowest;
    private final boolean quotes;

    /** Without {@code quotes}, the text must have none that hides a line break. */
    static Framer ofRecords(RecordScanner scanner, boolean quotes) {
        return new Framer(scanner, true, quotes);
    }

    /** Finds lines, of which a record may have several, and lets some blank ones pass. */
    static Framer ofLines(RecordScanner scanner) {
        return new Framer(scanner, false, false);
    }

    private Framer(RecordScanner scanner, boolean records, boolean quotes) {
        this.scanner = scanner;
        this.quotes = quotes;
        // Flipping bits brings the characters to stop at below those of usual text, so one comparison finds them all.
        flip = Words.repeat(quotes ? 0x02 : 0x0E);
        below = Words.repeat(quotes ? ('"' ^ 0x02) + 1 : ('\n' ^ 0x0E) + 1);
        separator = records ? scanner.separator() : 0;
        lowest = records ? '"' : '\r';
    }

    /** Sets the batch's offsets and size. Returns the number of records and blank lines. */
    int frame(Span span, Batch batch) {
        byte[] bytes = span.bytes();
        long base = span.offset() - span.from();
        int to = span.to();
        int blanks = 0;
        int shortest = Integer.MAX_VALUE;
        batch.setSize(0);
        for (int at = span.from(); at < to; ) {
            if (shortest >= Long.BYTES && shortest < to - at) {
                at = usual(bytes, at, scanner.safeEnd - shortest, shortest, base, batch);
            }
            if (at < to) {
                int end = quotes ? scanner.end(at) : Lines.end(bytes, at, to);
                if (scanner.isBlank(at)) {
                    blanks++;
                } else {
                    shortest = Math.min(shortest, end - at);
                    batch.reserve(batch.size() + 1);
                    batch.offset()[batch.size()] = base + at;
                    batch.setSize(batch.size() + 1);
                }
                at = Lines.after(bytes, end, to);
            }
        }
        return batch.size() + blanks;
    }

    /** Adds records that start before {@code limit} for as long as they fit, and returns where it stopped. */
    private int usual(byte[] bytes, int from, int limit, int shortest, long base, Batch batch) {
        long[] offsets = batch.offset();
        int row = batch.size();
        int at = from;
        while (at < limit && row < offsets.length && (bytes[at] & 0xFF) > lowest && bytes[at] != separator) {
            int next = next(bytes, at, at + shortest);
            if (next == MISS) {
                break;
            }
            offsets[row++] = base + at;
            at = next;
        }
        batch.setSize(row);
        return Math.min(at, scanner.to);
    }

    private int next(byte[] bytes, int start, int earliest) {
        long seen = stops(bytes, earliest - 8);
        int at = start;
        // Unrolled by hand: the compiler's set-up for a loop costs more than the few words of a short record.
        for (; earliest - at > 48; at += 40) {
            seen |= stops(bytes, at)
                    | stops(bytes, at + 8)
                    | stops(bytes, at + 16)
                    | stops(bytes, at + 24)
                    | stops(bytes, at + 32);
        }
        int left = earliest - at;
        seen |= left > 8 ? stops(bytes, at) : 0;
        seen |= left > 16 ? stops(bytes, at + 8) : 0;
        seen |= left > 24 ? stops(bytes, at + 16) : 0;
        seen |= left > 32 ? stops(bytes, at + 24) : 0;
        seen |= left > 40 ? stops(bytes, at + 32) : 0;
        if ((seen & Words.HIGH) != 0) {
            return MISS;
        }
        at = earliest;
        long stop = stops(bytes, at) & Words.HIGH;
        while (stop == 0) {
            stop = stops(bytes, at += 8) & Words.HIGH;
        }
        int end = at + Words.first(stop);
        if (bytes[end] == '\n') {
            return end + 1;
        }
        return bytes[end] == '\r' ? end + (bytes[end + 1] == '\n' ? 2 : 1) : MISS;
    }

    private long stops(byte[] bytes, int at) {
        long word = Words.at(bytes, at) ^ flip;
        return (word - below) & ~word;
    }
}
