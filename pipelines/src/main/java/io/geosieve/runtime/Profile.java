package io.geosieve.runtime;

import io.geosieve.operator.Meter;
import io.geosieve.plan.PlanNode;
import io.geosieve.state.MemoryAccount;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;

/** The meters of all operators of a query that ends, by node. Thread-safe. */
public final class Profile {
    /** Keeps nothing. */
    public static final Profile NONE = new Profile();

    private final IdentityHashMap<PlanNode, List<Meter>> meters = new IdentityHashMap<>();

    synchronized void add(PlanNode node, Meter meter) {
        if (!equals(NONE)) {
            meters.computeIfAbsent(node, first -> new ArrayList<>()).add(meter);
        }
    }

    /** What a node has cost on all its threads together. Call it once they have ended. */
    public synchronized String describe(PlanNode node) {
        List<Meter> all = meters.getOrDefault(node, List.of());
        long bytes = all.stream().mapToLong(Meter::bytes).sum();
        return all.isEmpty()
                ? ""
                : String.format(
                        Locale.ROOT,
                        "  [%,d rows, %,.1f ms%s]",
                        all.stream().mapToLong(Meter::rows).sum(),
                        all.stream().mapToLong(Meter::nanos).sum() / 1e6,
                        bytes == 0 ? "" : ", " + MemoryAccount.format(bytes));
    }
}
