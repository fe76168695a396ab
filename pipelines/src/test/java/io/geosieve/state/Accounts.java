package io.geosieve.state;

/** Accounts that are each alone in a pool. */
public final class Accounts {
    private Accounts() {}

    public static MemoryAccount roomy() {
        return of(1L << 30);
    }

    public static MemoryAccount of(long poolBytes) {
        return new MemoryPool(poolBytes, () -> false).open("q");
    }
}
