package io.geosieve.track;

import io.geosieve.state.Reservation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One lane's share of the entities in files. A file may be in any order, so it gathers all their fixes, and then follows one entity after another. For one thread. */
public final class FileTracks implements AutoCloseable {

    private static final int BATCH = 2048;

    private final Traces traces;
    private final FixLocator locator;
    private final Tracker tracker;
    private final SynopsisError fidelity = new SynopsisError();
    private final boolean measures;
    private final double[] lon = new double[BATCH];
    private final double[] lat = new double[BATCH];
    private final double[] altitude = new double[BATCH];
    private final Fix fix = new Fix();
    private List<TrackNode> nodes = new ArrayList<>();

    /** Fixes for which the memory has no room wait on disk. */
    public FileTracks(TrackRules rules, TrackLayer atlas, Reservation memory) {
        traces = new Traces(memory);
        locator = new FixLocator(atlas);
        measures = rules.synopsis() != null;
        tracker = new Tracker(rules, new Tracker.Receiver() {
            @Override
            public void node(TrackNode node) {
                keep(node);
            }

            @Override
            public void accepted(Fix accepted) {
                if (measures) {
                    fidelity.note(accepted);
                }
            }
        });
    }

    /** Takes fixes in the order of the input, which decides between those of one time. */
    public void add(Fixes fixes) {
        traces.add(fixes);
    }

    /** The nodes of the next entity that has any, by {@link KeyOrder}; null after the last. All fixes must have been added. */
    public @Nullable List<TrackNode> next() {
        nodes = new ArrayList<>();
        for (Trace trace = traces.next(); trace != null; trace = traces.next()) {
            follow(trace);
            if (measures) {
                fidelity.measure(nodes);
            }
            if (!nodes.isEmpty()) {
                return nodes;
            }
        }
        return null;
    }

    public TrackCounts counts() {
        return tracker.counts();
    }

    public SynopsisError fidelity() {
        return fidelity;
    }

    @Override
    public void close() {
        traces.close();
    }

    private void follow(Trace trace) {
        Track track = new Track(trace.entity);
        int[] order = TimeOrder.of(trace::time, trace.size());
        for (int from = 0; from < order.length; from += BATCH) {
            follow(track, trace, order, from, Math.min(BATCH, order.length - from));
        }
        tracker.finish(track);
    }

    private void follow(Track track, Trace trace, int[] order, int from, int size) {
        for (int i = 0; i < size; i++) {
            lon[i] = trace.lon(order[from + i]);
            lat[i] = trace.lat(order[from + i]);
            altitude[i] = trace.altitude(order[from + i]);
        }
        FixRegions[] found = locator.locate(lon, lat, altitude, size);
        for (int i = 0; i < size; i++) {
            tracker.add(
                    track,
                    fix.set(
                            trace.time(order[from + i]),
                            lon[i],
                            lat[i],
                            altitude[i],
                            trace.others(order[from + i]),
                            found[i]));
        }
    }

    /** If only noise follows a gap, the fix before it comes again as the end. */
    private void keep(TrackNode node) {
        int last = nodes.size() - 1;
        if (last >= 0 && nodes.get(last).fix().isAt(node.fix())) {
            nodes.set(
                    last,
                    new TrackNode(
                            node.entity(),
                            node.fix(),
                            (nodes.get(last).labels() & ~Label.GAP_START.bit()) | node.labels(),
                            nodes.get(last).links()));
            tracker.counts().nodes--;
        } else {
            nodes.add(node);
        }
    }
}
