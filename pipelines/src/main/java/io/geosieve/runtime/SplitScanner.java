package io.geosieve.runtime;

import io.geosieve.control.Work;
import io.geosieve.format.Block;
import io.geosieve.format.PointSource;
import io.geosieve.model.Parcel;
import io.geosieve.model.Partial;
import io.geosieve.model.RateSpan;
import io.geosieve.model.Rates;
import io.geosieve.plan.Branch;
import io.geosieve.stats.Budget;
import io.geosieve.stats.Sampling;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the blocks of an input that ends. Under a latency budget the input counts as arriving evenly over the first half of
 * the budget, so that a law that holds the lag also delivers the answer in time.
 */
public final class SplitScanner implements Scanner {
    private final MemberShare share;
    private final Branch branch;
    private final int number;
    private final PointSource source;
    private final int lanes;
    private final Fragment fragment;
    private final ParcelsInFlight.Sender sender;
    private final @Nullable Sampling sampling;
    private final @Nullable Duration deadline;
    private boolean ended;

    /** The number is that among the scanners of its member. */
    public SplitScanner(MemberShare share, Branch branch, int number, PointSource source, LaneMap lanes) {
        this.share = share;
        sender = share.inFlight().newSender();
        this.branch = branch;
        this.number = number;
        this.source = source;
        this.lanes = lanes.count();
        sampling = branch.sampling().orElse(null);
        deadline = branch.sampling()
                .flatMap(Sampling::latency)
                .map(Budget.Latency::lag)
                .orElse(null);
        fragment = Fragment.ofScanner(share, branch, source.newReader(), share.credits(), lanes);
    }

    @Override
    public List<Parcel> step() {
        long began = share.nanosSinceStart();
        Block block =
                share.isSatisfied(branch.number()) ? null : source.nextBlock().orElse(null);
        boolean adds = branch.aggregate().isPresent();
        if (block == null) {
            ended = true;
            share.noteEndOfInput();
            boolean missed = deadline != null && share.readTime().compareTo(deadline) > 0;
            return adds
                    ? flush(
                            Parcel.UNORDERED,
                            missed
                                    ? List.of(new RateSpan(Long.MIN_VALUE, Long.MAX_VALUE, Rates.FULL, true))
                                    : List.of())
                    : List.of();
        }
        if (sampling == null) {
            fragment.read(block, Rates.FULL);
            return !adds
                    ? flush(block.sequence(), List.of())
                    : fragment.outlet().isDue() ? flush(Parcel.UNORDERED, List.of()) : List.of();
        }
        Rates rates = share.rates().ratesFor(block.sequence());
        ScanOperator.Outcome outcome = fragment.read(block, rates);
        reportLag(began, outcome);
        // A record that was skipped unparsed may belong to any window, since a file may be in any order.
        RateSpan span = rates.read() < 1 || branch.windows().isEmpty()
                ? new RateSpan(Long.MIN_VALUE, Long.MAX_VALUE, rates, false)
                : new RateSpan(outcome.oldest(), outcome.newest(), rates, false);
        List<Parcel> parcels = flush(block.sequence(), List.of(span));
        share.rates().learn(block.sequence(), parcels.get(0).partial());
        return parcels;
    }

    @Override
    public boolean hasEnded() {
        return ended;
    }

    @Override
    public boolean hasRoom() {
        return sender.hasRoom();
    }

    @Override
    public void close() {
        sender.close();
        fragment.close();
    }

    private List<Parcel> flush(long sequence, List<RateSpan> spans) {
        List<Partial> partials = sender.ofScanner(fragment.outlet(), branch, lanes, spans);
        return IntStream.range(0, lanes)
                .mapToObj(lane -> new Parcel(branch.number(), lane, sequence, partials.get(lane), null, null))
                .toList();
    }

    private void reportLag(long began, ScanOperator.Outcome outcome) {
        OptionalDouble progress = deadline == null ? OptionalDouble.empty() : source.progress();
        if (deadline != null && progress.isPresent()) {
            long now = share.nanosSinceStart();
            long lag = Math.max(0, now - (long) (progress.getAsDouble() * (double) deadline.toNanos() / 2));
            share.throttle().report(number, new Work(now - began, lag, outcome.offered(), outcome.kept()));
        }
    }
}
