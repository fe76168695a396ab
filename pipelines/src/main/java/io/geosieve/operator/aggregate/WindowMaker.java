package io.geosieve.operator.aggregate;

import io.geosieve.expr.CellOrder;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Aggregation;
import io.geosieve.stats.Budget;
import io.geosieve.stats.Estimator;
import io.geosieve.stats.Sampling;
import io.geosieve.stats.Summary;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Estimates the groups of a window from their merged cells, and gives each its notes. For one thread. */
final class WindowMaker {
    private final Aggregation aggregation;
    private final boolean overEstimates;
    private final Estimator estimator;
    private final Optional<Budget.Accuracy> accuracy;
    private final CellOrder order = new CellOrder();

    private record Key(String name, List<@Nullable Object> cells, List<Integer> slots) {}

    WindowMaker(Aggregate node) {
        Sampling sampling = node.estimation() == null ? null : node.estimation().sampling();
        this.aggregation = node.aggregation();
        this.overEstimates = node.overEstimates();
        this.estimator = new Estimator(node.layout(), sampling == null ? 0 : sampling.z());
        this.accuracy = sampling == null ? Optional.empty() : sampling.accuracy();
    }

    /** Estimates take far more memory than cells, so each group is made only when it is read. The cells must not change till then. */
    WindowResult make(long start, long end, OpenPanes.Groups cells, RateLog.During during, boolean provisional) {
        Set<Note> common = EnumSet.noneOf(Note.class);
        note(common, Note.BUDGET_MISSED, during.overBudget());
        note(common, Note.SKIPPED_UNREAD, during.skippedUnread());
        note(common, Note.PROVISIONAL, provisional);
        note(common, Note.FROM_ESTIMATES, overEstimates);
        note(common, Note.LAYER_CHANGED, during.layerChanged());
        List<Key> keys = new ArrayList<>(cells.slots().size());
        cells.slots().forEach((name, slots) -> keys.add(new Key(name, GroupNames.key(name), slots)));
        keys.sort((a, b) -> order.compareRows(a.cells(), b.cells()));
        OpenPanes.Sorted panes = cells.panes();
        return new WindowResult(start, end, keys.size(), number -> {
            Key key = keys.get(number);
            return group(key, panes.combine(key.slots()), during.lowestRate(key.name()), EnumSet.copyOf(common));
        });
    }

    private WindowResult.Group group(Key key, OpenPanes.Combined cell, double lowestRate, Set<Note> notes) {
        Summary estimated =
                estimator.summarize(cell.state(), 0, estimator.layout().sampled() ? lowestRate : 1);
        Summary summary = notes.contains(Note.SKIPPED_UNREAD) ? estimated.withoutBounds() : estimated;
        if (estimated.exact()) {
            // More records may come, so a provisional row is not the exact answer yet.
            note(
                    notes,
                    Note.EXACT,
                    !notes.contains(Note.PROVISIONAL) && !notes.contains(Note.SKIPPED_UNREAD) && !overEstimates);
        } else {
            note(
                    notes,
                    Note.FEW_SAMPLES,
                    estimated.count().value() == 0
                            || !aggregation.summed().stream()
                                    .allMatch(value ->
                                            estimated.averages().get(value).isBounded()));
            note(
                    notes,
                    Note.BUDGET_MISSED,
                    accuracy.isPresent() && !aggregation.aim().of(summary).allMatch(accuracy.get()::isMetBy));
        }
        return new WindowResult.Group(key.name(), key.cells(), summary, cell.held(), notes);
    }

    private static void note(Set<Note> notes, Note note, boolean applies) {
        if (applies) {
            notes.add(note);
        }
    }
}
