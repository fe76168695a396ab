package io.geosieve.state;

/** What one operator holds of its query's {@link MemoryAccount}. The operator tells its size after each batch. For one thread. */
public final class Reservation implements AutoCloseable {
    /** So much of the pool is never spilled, since many tiny files would sort very slowly. */
    static final int UNSPILLED_PARTS = 128;

    private final MemoryAccount account;
    private final Purpose purpose;
    private long bytes;
    private long peak;

    record Purpose(String what, String advice) {}

    Reservation(MemoryAccount account, Purpose purpose) {
        this.account = account;
        this.purpose = purpose;
    }

    public MemoryAccount account() {
        return account;
    }

    public long bytes() {
        return bytes;
    }

    /** The most that it has held. */
    public long peak() {
        return peak;
    }

    /**
     * From now on it holds so many bytes. If that spends the pool, the largest query fails: either this call throws a {@link
     * io.geosieve.error.QueryMemoryException}, or it waits until the other query has given its memory back.
     */
    public void resize(long size) {
        long more = size - bytes;
        if (more != 0) {
            bytes = size;
            peak = Math.max(peak, size);
            account.pool().book(account, purpose, more);
        }
        if (more > 0) {
            account.pool().settle(account);
        }
    }

    /**
     * The same for what could go to disk. It says no, and changes nothing, if more than half of the pool would then be in use.
     * So whatever can spill has done so long before a query must fail.
     */
    public boolean tryResize(long size) {
        MemoryPool pool = account.pool();
        if (size > pool.capacity() / UNSPILLED_PARTS && pool.used() + size - bytes > pool.capacity() / 2) {
            return false;
        }
        resize(size);
        return true;
    }

    @Override
    public void close() {
        resize(0);
    }
}
