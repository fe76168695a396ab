package io.geosieve.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.ClockReading;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventClockTest {
    private static final long DAY = 86_400_000;
    private static final long T = 20_000 * DAY;
    private final EventClock clock = new EventClock(ClockReading.UNSET, 5000);

    private void flow(long from, int records, long gap) {
        for (int i = 0; i < records; i++) {
            clock.observe(from + i * gap);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 1000, 60_000, 3_600_000})
    void followsASteadyStreamRecordByRecord(long gap) {
        flow(T, 50, gap);
        assertThat(clock.now()).isEqualTo(T + 49 * gap);
    }

    @Test
    void firstRecordMayBeTheWrongOne() {
        clock.observe(T + DAY);
        flow(T, 10, 100);
        assertThat(clock.now()).isEqualTo(T + 900);
    }

    @Test
    void burstOfWrongTimestampsDoesNotMoveIt() {
        flow(T, 5000, 10);
        flow(T + DAY, 200, 10);
        flow(T + 50_000, 100, 10);
        assertThat(clock.now()).isEqualTo(T + 50_990);
        assertThat(clock.isJumping()).isFalse();
    }

    @Test
    void deviceThatIsAlwaysADayAheadDoesNotMoveIt() {
        for (int i = 0; i < 20_000; i++) {
            clock.observe(T + 10L * i + (i % 2 == 0 ? DAY : 0));
        }
        assertThat(clock.now()).isEqualTo(T + 199_990);
    }

    @ParameterizedTest
    @ValueSource(longs = {DAY, 18_262 * DAY})
    void trueJumpIsFollowedAndDoesNotBecomeTheUsualGap(long jump) {
        flow(T, 5000, 10);
        flow(T + jump, 2000, 10);
        assertThat(clock.now()).isEqualTo(T + jump + 19_990);
        clock.observe(T + jump + 60_000);
        assertThat(clock.now()).isEqualTo(T + jump + 19_990);
    }

    @Test
    void deviceStuckAtTheOldTimeCannotVetoAJump() {
        flow(T, 5000, 10);
        for (int i = 0; i < 5000; i++) {
            clock.observe(i % 20 == 0 && clock.now() < T + DAY ? T + 49_990 : T + DAY + 10L * i);
        }
        assertThat(clock.now()).isEqualTo(T + DAY + 49_990);
    }

    @Test
    void hurryFollowsAStreamThatHasTurnedSparseButNoStrayPair() {
        flow(T, 5000, 10);
        flow(T + DAY, 2, 60_000);
        clock.hurry();
        assertThat(clock.now()).isEqualTo(T + 49_990);
        flow(T + DAY + 120_000, 8, 60_000);
        clock.hurry();
        assertThat(clock.now()).isEqualTo(T + DAY);
    }

    @Test
    void restartedClockIsAsHardToFoolAsBefore() {
        flow(T, 5000, 10);
        EventClock restarted = new EventClock(clock.reading(), 5000);
        LongStream.range(0, 20).forEach(stray -> restarted.observe(T + DAY + stray));
        assertThat(restarted.now()).isEqualTo(T + 49_990);
    }
}
