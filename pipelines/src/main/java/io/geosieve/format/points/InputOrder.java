package io.geosieve.format.points;

import io.geosieve.error.InputException;
import io.geosieve.format.points.row.Findings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Passes on the findings of a source's blocks in input order, which is when their line numbers become known. */
final class InputOrder implements Findings.Sink {
    private final List<PointFile> files;
    private final Rejects rejects;
    private final Map<Long, Findings> early = new HashMap<>();
    private long next;
    private int partition = -1;
    private long line;
    private @Nullable InputException failure;

    InputOrder(List<PointFile> files, Rejects rejects) {
        this.files = files;
        this.rejects = rejects;
    }

    @Override
    public boolean wantsEveryReject() {
        return rejects.wantsEveryReject();
    }

    @Override
    public synchronized void accept(Findings findings) {
        if (failure != null) {
            throw failure;
        }
        early.put(findings.sequence(), findings);
        try {
            for (Findings due = early.remove(next); due != null; due = early.remove(++next)) {
                PointFile file = files.get(due.partition());
                if (due.partition() != partition) {
                    partition = due.partition();
                    line = file.firstLine();
                }
                if (!due.examples().isEmpty()) {
                    long first = line;
                    rejects.add(due, file.name(), file.lineName(), example -> first + example.line());
                }
                line += due.lines();
            }
        } catch (InputException e) {
            failure = e;
            throw e;
        }
    }
}
