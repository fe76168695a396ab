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
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Estimates the groups of a window from their merged cells, and gives each its notes. For one thread. */
final class WindowMaker {
    private final Aggregation aggregation;
    private final boolean overEstimates;
    private final Estimator estimator;
    private final Optional<Budget.Accuracy> accuracy;
    private final CellOrder order = new CellOrder();

    WindowMaker(Aggregate node) {
        Sampling sampling = node.estimation() == null ? null : node.estimation().sampling();
        this.aggregation = node.aggregation();
        this.overEstimates = node.overEstimates();
        this.estimator = new Estimator(node.layout(), sampling == null ? 0 : sampling.z());
        this.accuracy = sampling == null ? Optional.empty() : sampling.accuracy();
    }

    WindowResult make(
            long start, long end, Map<String, OpenPanes.Combined> cells, RateLog.During during, boolean provisional) {
        Set<Note> common = EnumSet.noneOf(Note.class);
        note(common, Note.BUDGET_MISSED, during.overBudget());
        note(common, Note.SKIPPED_UNREAD, during.skippedUnread());
        note(common, Note.PROVISIONAL, provisional);
        note(common, Note.FROM_ESTIMATES, overEstimates);
        note(common, Note.LAYER_CHANGED, during.layerChanged());
        List<WindowResult.Group> groups = new ArrayList<>(cells.size());
        cells.forEach((name, cell) -> groups.add(group(name, cell, during.lowestRate(name), EnumSet.copyOf(common))));
        groups.sort((a, b) -> order.compareRows(a.key(), b.key()));
        return new WindowResult(start, end, groups);
    }

    private WindowResult.Group group(String name, OpenPanes.Combined cell, double lowestRate, Set<Note> notes) {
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
        return new WindowResult.Group(name, GroupNames.key(name), summary, cell.held(), notes);
    }

    private static void note(Set<Note> notes, Note note, boolean applies) {
        if (applies) {
            notes.add(note);
        }
    }
}
