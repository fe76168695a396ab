package io.geosieve.runtime;

import io.geosieve.connector.stream.Feed;
import io.geosieve.format.points.TextBlock;
import io.geosieve.format.points.row.Fault;
import io.geosieve.format.points.row.Findings;
import io.geosieve.model.RejectedRecord;
import io.geosieve.operator.Rejections;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The records that one scanner has set aside since its last report: all counted, and some quoted. */
public final class RejectLog implements Findings.Sink {

    public static final int MOST_EXAMPLES = 100;

    static final String MISSED = "missed";

    private static final int LONGEST_QUOTE = 300;

    private final Map<String, Long> counts = new TreeMap<>();
    private final List<RejectedRecord> examples = new ArrayList<>();

    /** Late records by the number of bits in their delay. */
    private final long[] lateByBits = new long[Long.SIZE + 1];

    private Feed.@Nullable Delivery delivery;
    private @Nullable String doubt;

    /** What a report takes. */
    public record Entries(Map<String, Long> counts, List<RejectedRecord> examples, long lateBy) {}

    public void begin(Feed.Delivery next) {
        delivery = next;
        if (next.emptyMessages() > 0) {
            counts.merge("empty_message", (long) next.emptyMessages(), Long::sum);
            quote("empty_message", next.block().offset(), "");
        }
    }

    /** Counts records that were deleted before they were read. */
    void addMissed(long records) {
        if (records > 0) {
            counts.merge(MISSED, records, Long::sum);
        }
    }

    public void addLate(long offset, long lateBy) {
        lateByBits[Long.SIZE - Long.numberOfLeadingZeros(lateBy)]++;
        if (wantsEveryReject()) {
            TextBlock block = Objects.requireNonNull(delivery).block();
            int from = block.from() + (int) (offset - block.offset());
            int to = from;
            while (to < block.to() && to - from < LONGEST_QUOTE && block.bytes()[to] != '\n') {
                to++;
            }
            quote(Rejections.LATE, offset, new String(block.bytes(), from, to - from, StandardCharsets.UTF_8));
        }
    }

    @Override
    public boolean wantsEveryReject() {
        return examples.size() < MOST_EXAMPLES;
    }

    @Override
    public void accept(Findings findings) {
        findings.counts().forEach((fault, count) -> {
            if (fault.effect() == Fault.Effect.REJECT) {
                counts.merge(fault.label(), (long) count, Long::sum);
            }
        });
        for (Findings.Example example : findings.examples()) {
            Fault fault = example.fault();
            if (fault.effect() == Fault.Effect.REJECT) {
                quote(fault.label(), example.offset(), example.text());
            } else if (fault.effect() != Fault.Effect.REMARK) {
                doubt = "the record at " + place(example.offset()) + " has " + fault.label();
            }
        }
    }

    /** The latest record that counted although it may have been misread. */
    public Optional<String> doubt() {
        return Optional.ofNullable(doubt);
    }

    public Entries take() {
        long late = Arrays.stream(lateByBits).sum();
        int bits = 0;
        for (long covered = lateByBits[0]; 10 * covered < 9 * late; covered += lateByBits[bits]) {
            bits++;
        }
        if (late > 0) {
            counts.put(Rejections.LATE, late);
        }
        Entries entries = new Entries(new TreeMap<>(counts), List.copyOf(examples), late == 0 ? 0 : 1L << bits);
        counts.clear();
        examples.clear();
        Arrays.fill(lateByBits, 0);
        return entries;
    }

    private void quote(String reason, long offset, String text) {
        if (wantsEveryReject()) {
            String quoted =
                    text.substring(0, Math.min(text.length(), LONGEST_QUOTE)).strip();
            examples.add(new RejectedRecord(System.currentTimeMillis(), reason, place(offset), quoted));
        }
    }

    private String place(long offset) {
        Feed.Delivery current = Objects.requireNonNull(delivery);
        return "partition " + current.block().partition() + ", offset "
                + current.offsets().applyAsLong(offset);
    }
}
