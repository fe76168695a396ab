package io.geosieve.runtime;

import io.geosieve.model.Partial;
import io.geosieve.model.PartitionReport;
import io.geosieve.model.ScanReport;
import io.geosieve.operator.Windowed;
import io.geosieve.plan.Aggregate;
import io.geosieve.plan.Branch;
import io.geosieve.plan.Plan;
import io.geosieve.plan.PlanNode;
import io.geosieve.window.PaneFinder;
import io.geosieve.window.Windows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Members swap layers each at its own moment, so only the merge can see which windows have met two versions. */
final class LayerChanges {
    private final NavigableMap<Long, Long> versions;

    /** Null unless the plan's one branch fills windows itself. Its cells then tell exactly which panes a version has reached. */
    private final @Nullable PaneFinder panes;

    private final @Nullable Windowed filled;
    private final boolean slides;

    /** The other windows, whose rows come by a longer way. */
    private final List<Windowed> others = new ArrayList<>();

    private final Map<List<Integer>, Long> versionOfScanner = new HashMap<>();

    /** {@code versions} is that of the checkpoint. */
    LayerChanges(Plan plan, Fragment merge, NavigableMap<Long, Long> versions) {
        this.versions = versions;
        List<Branch> branches = plan.branches();
        Windows windows = branches.size() == 1 ? branches.get(0).windows().orElse(null) : null;
        panes = windows == null ? null : windows.newPaneFinder();
        filled = windows == null ? null : (Windowed) merge.inlet(0);
        slides = windows != null
                && (!windows.tumbles()
                        || branches.get(0)
                                .aggregate()
                                .filter(Aggregate::isRunning)
                                .isPresent());
        for (PlanNode node : plan.stateful()) {
            if (merge.operator(node) instanceof Windowed windowed && !windowed.equals(filled)) {
                others.add(windowed);
            }
        }
    }

    /** Takes a scanner's report, before its cells are merged. */
    void note(Branch branch, ScanReport report, Partial partial, BranchClock clock) {
        Long former = versionOfScanner.put(List.of(branch.number(), report.scanner()), report.version());
        if (former != null && former != report.version() && clock.newest() != EventClock.UNSET) {
            others.forEach(
                    windowed -> windowed.noteLayerChange(clock.watermark().value(), clock.newest()));
        }
        if (panes == null || filled == null) {
            return;
        }
        Set<Long> touched = new HashSet<>();
        Arrays.stream(partial.panes()).forEach(touched::add);
        for (PartitionReport partition : report.partitions()) {
            if (partition.delivered()
                    && !partition.jumping()
                    && partition.position().time() != EventClock.UNSET) {
                touched.add(panes.paneOf(partition.position().time()));
            }
        }
        for (long pane : touched) {
            Map.Entry<Long, Long> before = versions.floorEntry(pane);
            if (before != null && before.getValue() != report.version() && (slides || before.getKey() == pane)) {
                filled.noteLayerChange(pane, pane);
            }
            versions.put(pane, report.version());
        }
    }

    void forgetBefore(long watermark) {
        Long lastClosed = panes == null ? null : versions.lowerKey(panes.paneOf(watermark));
        if (lastClosed != null) {
            versions.headMap(lastClosed).clear();
        }
    }
}
