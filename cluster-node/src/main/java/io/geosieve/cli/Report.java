package io.geosieve.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.geosieve.format.points.Rejects;
import io.geosieve.operator.Tally;
import io.geosieve.runtime.MemberShare;
import io.geosieve.stats.Sampling;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The totals of a run, for {@code --report} and for the closing line. */
record Report(
        Tally tally, Map<String, Long> rejected, @Nullable Sampling sampling, Duration readTime, double seconds) {
    static Report of(MemberShare run, Rejects rejects) {
        double seconds = ManagementFactory.getRuntimeMXBean().getUptime() / 1e3;
        return new Report(run.tally(), rejects.counts(), run.plan().sampling().orElse(null), run.readTime(), seconds);
    }

    void write(Writer out) throws IOException {
        JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
        json.writeStartObject();
        json.writeNumberField("rows", tally.offered());
        json.writeNumberField("matched", tally.matched());
        json.writeNumberField("unmatched", tally.unmatched());
        json.writeNumberField("filtered", tally.filtered());
        json.writeNumberField("sampled", tally.kept());
        json.writeObjectFieldStart("rejected");
        for (Map.Entry<String, Long> reason : rejected.entrySet()) {
            json.writeNumberField(reason.getKey(), reason.getValue());
        }
        json.writeEndObject();
        json.writeNumberField("seconds", seconds);
        json.writeNumberField("read_seconds", readTime.toNanos() / 1e9);
        if (sampling != null) {
            json.writeNumberField("seed", sampling.seed());
        }
        json.writeEndObject();
        json.writeRaw('\n');
        json.flush();
    }

    String summary() {
        String sample = sampling == null
                ? ""
                : String.format(
                        Locale.ROOT,
                        ", %.1f%% sampled with seed %d",
                        100.0 * tally.kept() / Math.max(1, tally.offered()),
                        sampling.seed());
        return String.format(
                Locale.ROOT,
                "%,d %s%s: %,d in a region, %,d in none%s, %,d rejected (%.1f s)",
                tally.offered(),
                tally.offered() == 1 ? "row" : "rows",
                sample,
                tally.matched(),
                tally.unmatched(),
                tally.filtered() == 0 ? "" : String.format(Locale.ROOT, ", %,d filtered", tally.filtered()),
                rejected.values().stream().mapToLong(Long::longValue).sum(),
                seconds);
    }
}
