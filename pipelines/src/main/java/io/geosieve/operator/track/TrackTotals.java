package io.geosieve.operator.track;

import io.geosieve.operator.Tally;
import io.geosieve.track.SynopsisError;
import io.geosieve.track.TrackCounts;
import io.geosieve.track.TrackPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What has become of the fixes of an input that ended. */
public record TrackTotals(TrackPlan plan, TrackCounts counts, SynopsisError fidelity) implements Tally.Finding {
    @Override
    public void add(Tally.Finding other) {
        counts.add(((TrackTotals) other).counts);
        fidelity.add(((TrackTotals) other).fidelity);
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        counts.noise()
                .forEach((reason, count) -> warnings.add(String.format(
                        Locale.ROOT, "%,d %s dropped as %s", count, count == 1 ? "fix" : "fixes", reason)));
        warnings.addAll(counts.doubts(plan));
        return warnings;
    }
}
