package io.geosieve.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.error.QueryMemoryException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(8)
class MemoryPoolTest {
    private static final long MB = 1_000_000;

    private final AtomicBoolean heapIsFull = new AtomicBoolean();
    private final MemoryPool pool = new MemoryPool(100 * MB, heapIsFull::get);
    private final MemoryAccount big = pool.open("big");
    private final MemoryAccount small = pool.open("small");

    @Test
    void queryAloneMayTakeAllAndIsToldWhatTookMost() {
        big.reserve("groups", "Group less").resize(30 * MB);
        big.reserve("values", "Keep fewer").resize(25 * MB);
        Reservation ofOtherThread = big.reserve("values", "Keep fewer");
        ofOtherThread.resize(25 * MB);
        big.reserve("rows", "Ask for less").resize(20 * MB);

        assertThatThrownBy(() -> ofOtherThread.resize(27 * MB))
                .isInstanceOf(QueryMemoryException.class)
                .hasMessage("out of memory: queries have 100 MB in all, and the largest was big, with 102 MB, mostly"
                        + " for values. Keep fewer, or give it more memory with -Xmx in JAVA_OPTS");
        assertThat(small.hasFailed()).isFalse();
    }

    @Test
    void smallQueryThatSpendsThePoolWaitsUntilTheLargestHasEnded() throws Exception {
        Reservation held = big.reserve("groups", "Group less");
        held.resize(90 * MB);

        CompletableFuture<Void> asking =
                CompletableFuture.runAsync(() -> small.reserve("rows", "").resize(20 * MB));
        while (!big.hasFailed()) {
            Thread.sleep(1);
        }
        assertThat(asking).isNotDone();
        assertThatThrownBy(big::check).hasMessageContaining("the largest was big, with 90 MB");
        big.close();
        asking.get();

        held.close();
        assertThat(small.hasFailed()).isFalse();
        assertThat(pool.describe()).isEqualTo("queries hold 20 MB of 100 MB: small 20 MB");
    }

    @Test
    void fullHeapFailsTheLargestQueryUnlessAllAreSmall() {
        heapIsFull.set(true);
        Reservation rows = small.reserve("rows", "");
        rows.resize(5 * MB);

        assertThatThrownBy(() -> big.reserve("groups", "").resize(30 * MB))
                .hasMessageContaining("queries have 35 MB in all, and the largest was big");
        big.close();
        heapIsFull.set(false);
        rows.resize(100 * MB);
        assertThat(small.hasFailed()).isFalse();
    }

    @Test
    void whatCanSpillLeavesHalfOfThePoolToOthers() {
        Reservation sort = big.reserve("rows", "");
        assertThat(sort.tryResize(45 * MB)).isTrue();
        small.reserve("groups", "").resize(50 * MB);

        assertThat(sort.tryResize(46 * MB)).isFalse();
        assertThat(sort.bytes()).isEqualTo(45 * MB);
        assertThat(sort.tryResize(MB / 2)).as("a little is always granted").isTrue();
        assertThat(big.peak()).isEqualTo(45 * MB);
    }
}
