package io.geosieve.testbed;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The records that one sender of the drill pushes for one tick, which is a second of event time. Each has another bit set
 * in its column {@code flag}. So if their count and their sum are right, each of them is there exactly once.
 *
 * <p>Half are of vehicles that report at every tick. The other half are of vehicles that take turns, so that most tracks
 * stay as they are from one checkpoint to the next. Every vehicle crosses a zone's border after each five of its fixes.
 */
record DrillBatch(int sender, int tick) {
    static final String COLUMNS = "vid BIGINT, time, lon, lat, sender BIGINT, tick BIGINT, flag BIGINT";
    static final int RECORDS = 20;
    static final long SUM_OF_FLAGS = (1L << RECORDS) - 1;
    static final int TICK_MILLIS = 1000;

    private static final int BUSY = RECORDS / 2;
    private static final int TURNS = 50;
    private static final int FIXES_OF_A_STAY = 5;
    private static final int IDS_OF_A_SENDER = 1000;

    static long millis(int tick) {
        return Fleet.START + (long) tick * TICK_MILLIS;
    }

    /** Of a vehicle's crossing with that number. The first is its first fix, inside the zone. */
    static int tickOfCrossing(int vehicle, int crossing) {
        int own = vehicle % IDS_OF_A_SENDER;
        int fix = crossing * FIXES_OF_A_STAY;
        return own < BUSY ? fix : fix * TURNS + own / BUSY - 1;
    }

    static IntStream vehicles(int sender) {
        return IntStream.range(0, BUSY * (1 + TURNS)).map(own -> sender * IDS_OF_A_SENDER + own);
    }

    List<Map<String, Object>> records() {
        return IntStream.range(0, RECORDS).mapToObj(this::record).toList();
    }

    String csv() {
        return records().stream()
                .map(record -> List.of("vid", "time", "lon", "lat", "sender", "tick", "flag").stream()
                        .map(column -> record.get(column).toString())
                        .collect(Collectors.joining(",", "", "\n")))
                .collect(Collectors.joining());
    }

    private Map<String, Object> record(int n) {
        int vehicle = sender * IDS_OF_A_SENDER + (n < BUSY ? n : n + tick % TURNS * BUSY);
        int fix = n < BUSY ? tick : tick / TURNS;
        double lon = fix / FIXES_OF_A_STAY % 2 == 0 ? 0.001 : -0.001;
        return Map.of(
                "vid",
                vehicle,
                "time",
                millis(tick),
                "lon",
                lon,
                "lat",
                0.5,
                "sender",
                sender,
                "tick",
                tick,
                "flag",
                1L << n);
    }
}
