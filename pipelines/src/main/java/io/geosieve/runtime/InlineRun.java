package io.geosieve.runtime;

import io.geosieve.model.Parcel;
import io.geosieve.operator.RowReceiver;
import io.geosieve.plan.Branch;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** Runs a plan that ends on the caller's thread, with the same scanners, lanes and merge that a job has. */
public final class InlineRun {
    private InlineRun() {}

    public static void run(MemberShare share, Input.Opener inputs, RowReceiver receiver) {
        try (Collector collector = new Collector(share, new Checkpoint(List.of()), receiver, 0)) {
            for (Branch branch : share.plan().branches()) {
                Scanner scanner = new SplitScanner(
                        share, branch, 0, ((Input.OfSplits) inputs.open(branch.scan())).source(), LaneMap.ONE);
                if (branch.keyed() == null) {
                    drain(scanner, parcel -> collector.add(parcel, 0));
                } else {
                    try (Lane lane = new Lane(share, branch, 0, LaneMap.ONE, 1, 0)) {
                        drain(scanner, parcel -> {
                            lane.add(parcel, 0);
                            drain(lane, collector);
                        });
                        lane.finish();
                        drain(lane, collector);
                    }
                }
                collector.finish(branch.number());
            }
        }
    }

    private static void drain(Scanner scanner, Consumer<Parcel> receiver) {
        while (!scanner.hasEnded()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            scanner.step().forEach(receiver);
        }
        scanner.close();
    }

    private static void drain(Lane lane, Collector collector) {
        for (Optional<Parcel> next = lane.next(); next.isPresent(); next = lane.next()) {
            collector.add(next.get(), 0);
        }
    }
}
