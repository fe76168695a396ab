package io.geosieve.state;

/** Accounts that are each alone in a pool. */
public final class Accounts {
    private Accounts() {}

    public static MemoryAccount roomy() {
        return of(1L << 30);
    }

    /** Another query has half of its pool, so it may hold no more than this of what can spill. */
    public static Reservation spillingAt(long bytes) {
        MemoryAccount account = of(Reservation.UNSPILLED_PARTS * Math.min(bytes, 1L << 30));
        account.pool().open("other").reserve("groups", "").resize(account.pool().capacity() / 2);
        return account.reserve("rows", "");
    }

    public static MemoryAccount of(long poolBytes) {
        return new MemoryPool(poolBytes, () -> false).open("q");
    }
}
