package io.geosieve.format.points;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.format.points.field.DayOrder;
import io.geosieve.format.points.field.EpochRun;
import io.geosieve.format.points.field.EpochUnit;
import io.geosieve.format.points.field.TimeStyle;
import io.geosieve.format.points.field.Times;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EpochRunTest {
    private static final int ROWS = 64;
    private static final long TAILS = 100_000_000;

    /** Where the reading of a count changes, in seconds: 1973, 1990, 2100, 2286 and the end of 9999. */
    private static final long[] TURNS = {
        100_000_000L, 631_152_000L, 1_780_000_000L, 4_102_444_800L, 10_000_000_000L, 253_402_300_800L
    };

    @Test
    void whatItReadsEqualsTheTimeOfEachTextByItself() {
        Random random = new Random(1);
        int read = 0;
        for (int round = 0; round < 5000; round++) {
            read += compare(random, new Times(style(random)));
        }
        assertThat(read).isGreaterThan(20_000);
    }

    private static TimeStyle style(Random random) {
        String format = Arrays.asList(null, null, null, "epoch_s", "epoch_ms", "excel", "yyyyMMddHHmmss")
                .get(random.nextInt(7));
        EpochUnit unit = random.nextInt(5) == 0 ? null : EpochUnit.values()[random.nextInt(4)];
        return new TimeStyle(format, ZoneOffset.UTC, DayOrder.UNKNOWN, unit, random.nextBoolean(), false);
    }

    /** Returns how many times the run has read. */
    private static int compare(Random random, Times times) {
        int gap = random.nextInt(2);
        long around = TURNS[random.nextInt(TURNS.length)] * (random.nextBoolean() ? 1 : 1000);
        List<String> texts =
                Stream.generate(() -> text(random, around)).limit(ROWS).toList();
        StringBuilder lines = new StringBuilder();
        int[] starts = new int[ROWS];
        for (int row = 0; row < ROWS; row++) {
            starts[row] = row > 0 && random.nextInt(20) == 0 ? -1 : lines.length();
            lines.append(",".repeat(gap)).append(texts.get(row)).append(random.nextInt(10) == 0 ? "\n" : ",7\n");
        }
        byte[] bytes = lines.append(" ".repeat(Long.BYTES)).toString().getBytes(StandardCharsets.US_ASCII);
        int[] cursors = starts.clone();
        long[] millis = new long[ROWS];
        EpochRun run = new EpochRun(times, ROWS);
        int left = run.read(bytes, cursors, ROWS, gap, gap + texts.get(0).length(), millis);
        Set<Integer> others = IntStream.range(0, left).map(run::other).boxed().collect(Collectors.toSet());

        int read = 0;
        for (int row = 0; row < ROWS; row++) {
            if (starts[row] < 0 || others.contains(row)) {
                assertThat(cursors[row]).isEqualTo(starts[row]);
            } else {
                assertThat(millis[row])
                        .as(texts.get(row))
                        .matches(Times::isTime)
                        .isEqualTo(times.parse(texts.get(row)));
                assertThat(cursors[row])
                        .isEqualTo(starts[row] + gap + texts.get(row).length());
                read++;
            }
        }
        return read;
    }

    private static String text(Random random, long around) {
        String count = Long.toString(around + random.nextLong(-TAILS, TAILS));
        return switch (random.nextInt(30)) {
            case 0 -> "";
            case 1 -> count + "5";
            case 2 -> count + ".5";
            case 3 -> "-" + count;
            case 4 -> "0" + count;
            case 5 -> '"' + count + '"';
            case 6 -> count.substring(0, count.length() - 1);
            case 7 -> count.substring(0, count.length() - 1) + ":";
            default -> count;
        };
    }
}
