package io.geosieve.connector.history;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * Writes a copy of each part that has records of an {@link Erasure}, without those. It does one part at a time, so that the
 * history takes new records meanwhile; but nothing may be compacted until the copies have replaced their parts.
 */
final class PartEraser {
    private final Erasure erasure;
    private final Deque<Part> waiting;

    /** Empty for a part of which nothing is left. */
    private final Map<Part, Optional<Part>> copies = new HashMap<>();

    /** Gives a draft its files. */
    interface Output {
        Part write(Part draft, HistoryWriter.Content content) throws IOException;
    }

    PartEraser(Erasure erasure, HistorySnapshot view) {
        this.erasure = erasure;
        waiting = new ArrayDeque<>(view.parts(erasure.extent()));
    }

    /** Copies the next part that has erased records. False if there was none. */
    boolean advance(HistorySnapshot view, Output output) throws IOException {
        for (; !waiting.isEmpty(); waiting.remove()) {
            Part part = waiting.element();
            if (view.manifest().parts().contains(part) && hasErased(view, part)) {
                Optional<Part> copy = remainder(view, part);
                if (copy.isPresent()) {
                    copy = Optional.of(output.write(copy.get(), (order, out) -> copy(view, part, order, out)));
                }
                copies.put(waiting.remove(), copy);
                return true;
            }
        }
        return false;
    }

    /** Those of the manifest's parts that have erased records. Others may have expired since they were copied. */
    List<Part> replacedIn(Manifest manifest) {
        return manifest.parts().stream().filter(copies::containsKey).toList();
    }

    List<Part> copiesOf(List<Part> replaced) {
        return replaced.stream()
                .flatMap(part -> copies.getOrDefault(part, Optional.empty()).stream())
                .toList();
    }

    List<Part> copies() {
        return copiesOf(List.copyOf(copies.keySet()));
    }

    private boolean hasErased(HistorySnapshot view, Part part) {
        PartFile file = view.files().of(part, view.plan().entity());
        return Arrays.stream(file.groups(erasure.extent(), OptionalLong.empty()))
                .mapToObj(group -> file.read(group, erasure.extent(), OptionalLong.empty(), new int[] {HistoryPlan.ID}))
                .anyMatch(records -> kept(records).length < records.size());
    }

    /** Its extent is that of the records that stay, or the manifest would still tell where an erased one was. */
    private Optional<Part> remainder(HistorySnapshot view, Part part) {
        HistoryPlan plan = view.plan();
        int[] roles = Arrays.stream(plan.stored())
                .filter(column -> column < HistoryPlan.FIRST_FIELD)
                .toArray();
        PartFile file = view.files().of(part, plan.entity());
        long count = 0;
        Extent extent = null;
        for (int group : file.groups(Extent.ALL, OptionalLong.empty())) {
            Records all = file.read(group, Extent.ALL, OptionalLong.empty(), roles);
            Records records = all.only(kept(all));
            if (records.size() > 0) {
                Extent more = Extent.of(records, plan.placed());
                extent = extent == null ? more : extent.union(more);
                count += records.size();
            }
        }
        return extent == null
                ? Optional.empty()
                : Optional.of(new Part(
                        "", count, 0, part.generation(), part.stray(), part.storedFrom(), part.storedUntil(), extent));
    }

    private void copy(HistorySnapshot view, Part part, int order, PartWriter out) throws IOException {
        PartFile file = view.files().of(part, order);
        for (int group : file.groups(Extent.ALL, OptionalLong.empty())) {
            Records records = file.read(
                    group, Extent.ALL, OptionalLong.empty(), view.plan().stored());
            for (int row : kept(records)) {
                out.write(records, row);
            }
        }
    }

    private int[] kept(Records records) {
        return IntStream.range(0, records.size())
                .filter(row -> !erasure.ids().contains(records.id(row)))
                .toArray();
    }
}
