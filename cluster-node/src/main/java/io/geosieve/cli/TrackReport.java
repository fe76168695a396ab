package io.geosieve.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.geosieve.operator.Tally;
import io.geosieve.operator.track.TrackTotals;
import io.geosieve.track.TrackCounts;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The totals of {@code tracks}, for {@code --report} and for the closing line. */
record TrackReport(Tally tally, TrackTotals totals, Map<String, Long> rejected, double seconds) {
    void write(Writer out) throws IOException {
        TrackCounts counts = totals.counts();
        JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
        json.writeStartObject();
        json.writeNumberField("rows", tally.offered());
        json.writeNumberField("matched", counts.inRegion());
        json.writeNumberField("unmatched", counts.accepted() - counts.inRegion());
        json.writeNumberField("filtered", tally.filtered());
        json.writeNumberField("sampled", tally.offered() - sum(rejected));
        Map<String, Long> dropped = new TreeMap<>(rejected);
        dropped.putAll(counts.noise());
        json.writeObjectFieldStart("rejected");
        for (Map.Entry<String, Long> reason : dropped.entrySet()) {
            json.writeNumberField(reason.getKey(), reason.getValue());
        }
        json.writeEndObject();
        json.writeNumberField("entities", counts.entities());
        json.writeNumberField("accepted", counts.accepted());
        json.writeNumberField("events", counts.events());
        if (totals.plan().isSynopsis()) {
            json.writeNumberField("kept", counts.nodes());
            json.writeNumberField("compression", compression());
            json.writeNumberField("max_error_m", totals.fidelity().largest());
            json.writeNumberField("rmse_m", totals.fidelity().rmse());
        }
        json.writeNumberField("seconds", seconds);
        json.writeEndObject();
        json.writeRaw('\n');
        json.flush();
    }

    String summary() {
        TrackCounts counts = totals.counts();
        StringJoiner parts = new StringJoiner(", ");
        if (totals.plan().isSynopsis()) {
            parts.add(format(
                    "%,d kept (%.1f%% compression), largest error %,.1f m, RMSE %,.1f m",
                    counts.nodes(),
                    100 * compression(),
                    totals.fidelity().largest(),
                    totals.fidelity().rmse()));
        }
        if (totals.plan().layer() != null) {
            parts.add(counted(counts.events(), "event", "events"));
        }
        if (tally.filtered() > 0) {
            parts.add(format("%,d filtered", tally.filtered()));
        }
        StringJoiner kinds = new StringJoiner(", ", " (", ")").setEmptyValue("");
        counts.noise().forEach((reason, count) -> kinds.add(format("%,d %s", count, reason)));
        parts.add(format("%,d noise%s, %,d rejected", sum(counts.noise()), kinds, sum(rejected)));
        return format(
                "%s of %s: %s (%.1f s)",
                counted(tally.offered(), "row", "rows"),
                counted(counts.entities(), "entity", "entities"),
                parts,
                seconds);
    }

    /** The share of the accepted fixes that the synopses leave out. */
    private double compression() {
        return totals.counts().accepted() == 0
                ? 0
                : 1
                        - (double) totals.counts().nodes()
                                / (double) totals.counts().accepted();
    }

    private static long sum(Map<String, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    private static String counted(long count, String one, String many) {
        return format("%,d %s", count, count == 1 ? one : many);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
