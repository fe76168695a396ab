package io.geosieve.state;

import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * The part of the heap that all queries of a process share. Each query has a {@link MemoryAccount}, and each of its operators
 * a {@link Reservation}. When they need more than the pool has, the largest query fails and the others go on.
 *
 * <p>Thread-safe. The pool's lock guards its accounts too; operators take it about once for each batch.
 */
public final class MemoryPool {
    /** What a member takes with no query at all. */
    private static final long BASE_BYTES = 32 << 20;

    /** The rest is for the grid, for the batches in hand, and for the garbage collector to work in. */
    private static final double HEAP_FRACTION = 0.6;

    /** How long the others wait for a failed query to give its memory back. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** With less than this part of the pool in use, a full heap is not the queries' doing. */
    private static final int INNOCENT_PARTS = 16;

    private static final int LISTED = 10;

    public static final MemoryPool PROCESS = new MemoryPool(
            (long) (HEAP_FRACTION * (double) (Runtime.getRuntime().maxMemory() - BASE_BYTES)), new HeapGauge()::isFull);

    private final long capacity;
    private final BooleanSupplier heapIsFull;
    private final Set<MemoryAccount> accounts = new LinkedHashSet<>();
    private volatile long used;

    /** The capacity; or less, from when the heap was found full until the query that failed for it has ended. */
    private long room;

    /** How many of the accounts have failed. */
    private int failing;

    MemoryPool(long capacity, BooleanSupplier heapIsFull) {
        this.heapIsFull = heapIsFull;
        this.capacity = capacity;
        room = capacity;
    }

    /** In bytes. */
    public long capacity() {
        return capacity;
    }

    public long used() {
        return used;
    }

    /** Whether so much is in use that threads should buffer little, at some cost in speed. */
    public boolean isTight() {
        return used > capacity / 4;
    }

    /** Such as {@code queries hold 52 MB of 140 MB: busy 50 MB, quiet 2,100 kB}. */
    public synchronized String describe() {
        List<String> shares = largestFirst().stream()
                .filter(account -> account.held() > 0)
                .map(account -> account.query() + " " + MemoryAccount.format(account.held()))
                .toList();
        return "queries hold " + MemoryAccount.format(used) + " of " + MemoryAccount.format(capacity)
                + (shares.isEmpty() ? "" : ": " + String.join(", ", shares.subList(0, Math.min(LISTED, shares.size()))))
                + (shares.size() > LISTED ? " and " + (shares.size() - LISTED) + " smaller" : "");
    }

    /** The query's name is for messages. */
    public synchronized MemoryAccount open(String query) {
        MemoryAccount account = new MemoryAccount(this, query);
        accounts.add(account);
        return account;
    }

    synchronized void close(MemoryAccount account) {
        if (accounts.remove(account)) {
            add(-account.held());
            failing -= account.hasFailed() ? 1 : 0;
            room = failing == 0 ? capacity : room;
            notifyAll();
        }
    }

    /** Books bytes that are taken, or with a negative number given back. */
    synchronized void book(MemoryAccount account, Reservation.Purpose purpose, long bytes) {
        if (accounts.contains(account)) {
            account.book(purpose, bytes);
            add(bytes);
        }
    }

    /** Returns once the pool is not overdrawn. It throws if the query that asks is the one that has to fail. */
    synchronized void settle(MemoryAccount asking) {
        if (used > capacity / INNOCENT_PARTS && failing == 0 && heapIsFull.getAsBoolean()) {
            room = used - 1;
        }
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (used > room) {
            failLargest();
            asking.check();
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                List.copyOf(accounts).stream().filter(MemoryAccount::hasFailed).forEach(this::close);
            } else {
                await(left);
            }
        }
        asking.check();
    }

    private void add(long bytes) {
        long before = used;
        used = before + bytes;
        if (before > room) {
            notifyAll();
        }
    }

    /** Fails queries, the largest first, until the rest fit. */
    private void failLargest() {
        List<MemoryAccount> running =
                largestFirst().stream().filter(account -> !account.hasFailed()).toList();
        long needed = running.stream().mapToLong(MemoryAccount::held).sum();
        for (int next = 0; needed > room; next++) {
            needed -= running.get(next).held();
            running.get(next).fail(room);
            failing++;
            notifyAll();
        }
    }

    private List<MemoryAccount> largestFirst() {
        return accounts.stream()
                .sorted(Comparator.comparingLong(MemoryAccount::held).reversed())
                .toList();
    }

    private void await(long nanos) {
        try {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
