package io.geosieve.operator;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;

/** What has become of one plan's records on one member. Any thread may add and read. */
public final class Tally {
    private static final int PROBED_RECORDS = 16_384;

    private final LongAdder offered = new LongAdder();
    private final LongAdder kept = new LongAdder();
    private final LongAdder matched = new LongAdder();
    private final LongAdder unmatched = new LongAdder();
    private final LongAdder keyless = new LongAdder();
    private final LongAdder refined = new LongAdder();
    private final LongAdder probed = new LongAdder();
    private final LongAdder probedMatched = new LongAdder();
    private final LongAdder probedMatchedSwapped = new LongAdder();
    private final Map<Integer, Finding> findings = new TreeMap<>();

    /** What an operator has learned of an input that ended. Those of the threads that run one node add up. */
    public interface Finding {
        void add(Finding other);

        /** What the user should hear of it. It may throw, if the result is worthless. */
        List<String> warnings();
    }

    /** All records, skipped and rejected ones included. */
    public long offered() {
        return offered.sum();
    }

    /** The records that were read in full: the matched, the unmatched and the filtered. */
    public long kept() {
        return kept.sum();
    }

    /** The kept records that a condition rejected. */
    public long filtered() {
        return kept() - matched() - unmatched();
    }

    /** The kept records that are in no region of the first layer. */
    public long unmatched() {
        return unmatched.sum();
    }

    /** The kept records that are in a region, or without a layer all that were not filtered. */
    public long matched() {
        return matched.sum();
    }

    /** The kept records that needed a geometry test. */
    public long refined() {
        return refined.sum();
    }

    /** Whether the first records would match far better with longitude and latitude exchanged. */
    public boolean looksSwapped() {
        long swapped = probedMatchedSwapped.sum();
        return swapped > 4 * probedMatched.sum() && 10 * swapped >= probed.sum();
    }

    /** Whether there were records, and none had an entity. */
    public boolean lacksEntities() {
        return kept() == 0 && keyless.sum() > 0;
    }

    public void addRead(long records, long inFull, long withoutEntity) {
        keyless.add(withoutEntity);
        offered.add(records);
        kept.add(inFull);
    }

    public void addJoined(long inRegion, long inNone, long tested) {
        matched.add(inRegion);
        unmatched.add(inNone);
        refined.add(tested);
    }

    public boolean wantsProbe() {
        return probed.sum() < PROBED_RECORDS;
    }

    public void addProbe(long records, long asGiven, long swapped) {
        probed.add(records);
        probedMatched.add(asGiven);
        probedMatchedSwapped.add(swapped);
    }

    public synchronized void report(int relation, Finding finding) {
        Finding known = findings.putIfAbsent(relation, finding);
        if (known != null) {
            known.add(finding);
        }
    }

    public synchronized List<Finding> findings() {
        return List.copyOf(findings.values());
    }
}
