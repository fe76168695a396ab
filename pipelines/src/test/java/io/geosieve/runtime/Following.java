package io.geosieve.runtime;

import io.geosieve.connector.LiveSource;
import io.geosieve.format.PointReader;
import io.geosieve.format.points.Rejects;
import io.geosieve.format.points.TextBlock;
import io.geosieve.model.Partial;
import io.geosieve.model.RateSpan;
import io.geosieve.model.Rates;
import io.geosieve.operator.Inlet;
import io.geosieve.operator.Rejections;
import io.geosieve.operator.RowReceiver;
import io.geosieve.operator.aggregate.FinalAggregate;
import io.geosieve.operator.sampling.Credits;
import io.geosieve.plan.Branch;
import io.geosieve.sql.Database;
import io.geosieve.state.Restarts;
import io.geosieve.stats.RateRule;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The operators of a continuous query, with the watermark and the sampling rates in the test's hand. */
final class Following {
    final MemberShare share;
    final List<List<@Nullable Object>> rows = new ArrayList<>();
    private final Fragment scanner;
    private final Restarts restarts = new Restarts();
    private Fragment merge;
    private long offset;

    Following(MemberShare share) {
        this.share = share;
        Branch branch = share.plan().branches().get(0);
        PointReader reader = ((LiveSource) branch.scan().source()).format().newReader(new Rejects(false, null));
        scanner = Fragment.ofScanner(share, branch, reader, new Credits(false), LaneMap.ONE);
        merge = newMerge();
    }

    /** What the records add up to. */
    Partial scan(List<RateSpan> spans, Rates rates, String records) {
        byte[] bytes = records.getBytes(StandardCharsets.UTF_8);
        scanner.read(TextBlock.of(bytes, 0, bytes.length, offset, 0, offset), rates);
        offset += bytes.length;
        return scanner.outlet().flush(0, spans);
    }

    long send(String... records) {
        return send(new RateSpan(0, 0, Rates.FULL, false), String.join("\n", records));
    }

    /** Returns how many were late. */
    long send(RateSpan span, String records) {
        Partial partial = scan(List.of(span), span.rates(), records);
        enter(inlet -> inlet.merge(partial));
        return merge.context().rejections().take().rejected().getOrDefault(Rejections.LATE, 0L);
    }

    void enter(Consumer<Inlet> call) {
        merge.enter(0, call);
        merge.workOff();
    }

    FinalAggregate windows() {
        return (FinalAggregate) merge.inlet(0);
    }

    RateRule newRateRule() {
        return share.plan().sampled().orElseThrow().newRateRule(true);
    }

    void checkpoint() {
        share.plan().stateful().forEach(node -> restarts.checkpoint(merge.operator(node)));
    }

    void restart() {
        Fragment old = merge;
        merge = newMerge();
        share.plan().stateful().forEach(node -> restarts.restart(old.operator(node), merge.operator(node)));
    }

    /** Returns the rows since the last call. */
    List<String> advance(int seconds) {
        enter(inlet -> inlet.advance(ContinuousQueryTest.START + 1000L * seconds));
        List<String> lines = rows.stream().map(Database::line).toList();
        rows.clear();
        return lines;
    }

    private Fragment newMerge() {
        return Fragment.ofMerge(share, RowReceiver.ofRows(share.plan().zone(), rows::add));
    }
}
