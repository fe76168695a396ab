package io.geosieve.operator.track;

import io.geosieve.error.InputException;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.OperatorContext;
import io.geosieve.track.FileTracks;
import io.geosieve.track.Fixes;
import io.geosieve.track.TrackLayer;
import io.geosieve.track.TrackNode;
import java.util.List;

/** Follows the tracks of an input that ends, once it has. */
final class FileTrackOperator extends TrackOperator {

    private final FileTracks tracks;
    private boolean following;

    FileTrackOperator(int relation, TrackCall call, ColumnSource input, OperatorContext context) {
        super(relation, call, input, context);
        tracks = new FileTracks(
                plan.rules(),
                context.data().of(relation, TrackLayer.class),
                reserveMemory("the fixes of tracks", "Split the longest tracks by time"));
    }

    @Override
    protected void add(Fixes fixes) {
        tracks.add(fixes);
    }

    @Override
    public void advance(long watermark) {}

    @Override
    public void finish() {
        if (context.tally().lacksEntities()) {
            throw new InputException("no row has an id in the column "
                    + Excerpt.of(plan.entity().name()) + ". Name the column that tells objects apart with --entity");
        }
        following = true;
    }

    @Override
    public boolean work() {
        for (boolean full = !following; !full; ) {
            List<TrackNode> track = isSatisfied() ? null : tracks.next();
            if (track == null) {
                following = false;
                flush();
                context.tally().report(relation, new TrackTotals(plan, tracks.counts(), tracks.fidelity()));
                passEnd();
                return true;
            }
            for (TrackNode node : track) {
                full |= addRows(node);
            }
        }
        flush();
        return following;
    }

    @Override
    public void close() {
        tracks.close();
        super.close();
    }
}
