package io.geosieve.runtime;

import io.geosieve.model.Partial;
import io.geosieve.model.RateSpan;
import io.geosieve.operator.Outlet;
import io.geosieve.plan.Branch;
import io.geosieve.state.MemoryAccount;
import io.geosieve.state.Reservation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory of what one thread of a plan has sent and another on the same member has not yet taken. Jet bounds its queues by
 * items, and an item may have megabytes. What goes to another member is not counted: it leaves under Jet's flow control.
 * Thread-safe.
 */
final class ParcelsInFlight {
    /** The scanners of one query wait once they have sent this part of the pool; while that is tight, the second. */
    private static final int POOL_PARTS = 32;

    private static final int TIGHT_POOL_PARTS = 256;

    private static final Address MERGE = new Address(-1, 0);

    private final MemoryAccount account;
    private final long poolPerScanner;
    private final Set<Address> here = ConcurrentHashMap.newKeySet();
    private final Map<Partial, Runnable> receipts = Collections.synchronizedMap(new IdentityHashMap<>());

    private record Address(int branch, int lane) {}

    /** For one thread. */
    final class Sender implements AutoCloseable {
        private final Reservation memory =
                account.reserve("rows on their way between threads", "Ask for fewer columns");
        private final AtomicLong bytes = new AtomicLong();

        /** Hands over what a scanner's outlet holds: a partial for each lane, or one for the merge. */
        List<Partial> ofScanner(Outlet outlet, Branch branch, int lanes, List<RateSpan> spans) {
            long each = outlet.bytes() / lanes;
            List<Partial> partials = new ArrayList<>(lanes);
            for (int lane = 0; lane < lanes; lane++) {
                Address to = branch.keyed() == null ? MERGE : new Address(branch.number(), lane);
                partials.add(send(outlet.flush(lane, spans), each, to));
            }
            return partials;
        }

        /** Hands over what a lane's outlet holds for the merge. */
        Partial ofLane(Outlet outlet) {
            long size = outlet.bytes();
            return send(outlet.flush(0, List.of()), size, MERGE);
        }

        /** Whether it may make more. If not, its thread should act as if the queue were full. */
        boolean hasRoom() {
            account.check();
            memory.resize(bytes.get());

            return memory.bytes() <= poolPerScanner / (account.pool().isTight() ? TIGHT_POOL_PARTS : POOL_PARTS);
        }

        @Override
        public void close() {
            memory.close();
        }

        private Partial send(Partial partial, long size, Address to) {
            if (size > 0 && here.contains(to)) {
                receipts.put(partial, () -> bytes.addAndGet(-size));
                memory.resize(bytes.addAndGet(size));
            }
            return partial;
        }
    }

    ParcelsInFlight(MemoryAccount account, int scanners) {
        this.account = account;
        poolPerScanner = account.pool().capacity() / Math.max(1, scanners);
    }

    Sender newSender() {
        return new Sender();
    }

    void mergeIsHere() {
        here.add(MERGE);
    }

    void laneIsHere(Branch branch, int lane) {
        here.add(new Address(branch.number(), lane));
    }

    /** Its receiver has merged it. */
    void received(Partial partial) {
        Runnable receipt = receipts.remove(partial);
        if (receipt != null) {
            receipt.run();
        }
    }
}
