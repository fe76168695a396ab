package io.geosieve.connector.history;

import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.error.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Each entity's last record among some parts of a history, as a Parquet file that is sorted by entity. It only saves reading
 * those parts, and it says which they are. So it is right for any manifest, earlier or later: a query reads the parts that it
 * does not cover, and doubts a row whose part is gone. Immutable.
 *
 * @param horizon it leaves out the records after this time, which were far ahead of the clock
 * @param version that of the manifest which it was made from
 * @param removed how many records had expired or been erased by then
 * @param covered the {@link #tag} of each part that it stands for
 */
record LatestTable(PartFile file, long rows, long horizon, long version, long removed, Set<Long> covered) {
    private static final String NOTE = "geosieve.latest";

    /** The history's columns, and last the tag of the part that a row came from. */
    static HistoryPlan layout(HistoryPlan plan) {
        List<Field> fields = new ArrayList<>(plan.read().fields());
        fields.add(new Field("geosieve_part", ValueType.INTEGER));
        return new HistoryPlan(
                plan.id(),
                plan.stream(),
                plan.read().toBuilder().fields(fields).build(),
                plan.placed(),
                plan.entity(),
                List.of());
    }

    /** The columns to read of a table, for these of the history. */
    static int[] columns(HistoryPlan plan, int[] ofHistory) {
        return IntStream.concat(IntStream.of(ofHistory), IntStream.of(plan.width()))
                .toArray();
    }

    /** A hash of its name, which ends in 64 random bits. */
    static long tag(Part part) {
        return IndexKey.ofConstant(part.name());
    }

    static LatestTable of(PartFile file) {
        try {
            long[] numbers = Arrays.stream(file.note(NOTE).split(" ", -1))
                    .mapToLong(Long::parseLong)
                    .toArray();
            return new LatestTable(
                    file,
                    numbers[0],
                    numbers[1],
                    numbers[2],
                    numbers[3],
                    LongStream.of(numbers).skip(4).boxed().collect(Collectors.toSet()));
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            file.close();
            throw new InputException("a table of latest records is damaged", e);
        }
    }

    /** Writes what {@link #of} reads. */
    static void describe(PartWriter out, long rows, long horizon, Manifest manifest, Set<Long> covered) {
        out.note(
                NOTE,
                Stream.concat(Stream.of(rows, horizon, manifest.version(), manifest.removed()), covered.stream())
                        .map(String::valueOf)
                        .collect(Collectors.joining(" ")));
    }

    /** Whether no record of the part up to the moment is later than its entity's row. */
    boolean covers(Part part, long moment) {
        return Math.min(moment, part.extent().to()) <= horizon && covered.contains(tag(part));
    }

    /** Tests the tag of a row's part: does the manifest surely have the row's record? A compaction alone loses none. */
    LongPredicate isIn(Manifest manifest) {
        if (version <= manifest.version() && removed == manifest.removed()) {
            return part -> true;
        }
        return manifest.parts().stream().map(LatestTable::tag).collect(Collectors.toSet())::contains;
    }
}
