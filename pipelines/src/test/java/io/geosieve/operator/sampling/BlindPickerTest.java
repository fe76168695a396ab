package io.geosieve.operator.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.geosieve.data.Batch;
import io.geosieve.format.PointReader;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.Rejects;
import io.geosieve.format.points.TextBlock;
import io.geosieve.format.points.TextFormat;
import io.geosieve.stats.Draw;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BlindPickerTest {
    private static final int LINES = 1500;
    private static final int DRAWS = 1000;

    /** Short rows, long ones and rare very long ones, so that a choice by bytes would favour some. */
    private static String text(String lineEnd, String oddity) {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder();
        for (int line = 0; line < LINES; line++) {
            int padding = line % 50 == 49 ? 600 : line % 2 * 40 + random.nextInt(20);
            String note = "x".repeat(padding) + (line == 700 ? oddity : "");
            csv.append("10.123456,50.123456,")
                    .append(line)
                    .append(',')
                    .append(note.contains("\n") ? '"' + note + '"' : note);
            csv.append(line == 900 && oddity.equals("stray") ? "\r" : lineEnd);
        }
        return csv.toString();
    }

    static Stream<Arguments> texts() {
        return Stream.of(0.03, 0.2, 0.6)
                .flatMap(share -> Stream.of(
                        Arguments.of(share, Named.of("LF", text("\n", ""))),
                        Arguments.of(share, Named.of("CR LF", text("\r\n", ""))),
                        Arguments.of(share, Named.of("CR", text("\r", ""))),
                        Arguments.of(share, Named.of("a stray CR", text("\n", "stray"))),
                        Arguments.of(share, Named.of("a quoted line break", text("\n", "\n1,2,3"))),
                        Arguments.of(
                                share,
                                Named.of("no last line break", text("\n", "").strip())),
                        Arguments.of(share, Named.of("a blank last line", text("\n", "") + "\n"))));
    }

    @ParameterizedTest
    @MethodSource("texts")
    void everyRecordHasTheSameChanceIndependentlyOfTheOthers(double share, String text) {
        byte[] bytes = ("before\n" + text).getBytes(StandardCharsets.US_ASCII);
        PointReader reader = reader();
        BlindPicker picker = new BlindPicker();
        Batch batch = new Batch(1);
        int[] times = new int[LINES];
        double squares = 0;
        for (int draw = 0; draw < DRAWS; draw++) {
            reader.frame(
                    TextBlock.of(bytes, 7, bytes.length, draw, 0, (long) draw * bytes.length),
                    batch,
                    picker.of(Draw.key(1, 0), share));
            reader.readPositions(batch);
            reader.readValues(batch);
            reader.finish();
            assertThat(batch.offered()).isEqualTo(LINES);
            Arrays.stream(batch.values(0), 0, batch.size()).forEach(line -> times[(int) line]++);
            squares += Math.pow(batch.size() - share * LINES, 2);
        }
        double variance = share * (1 - share);
        IntSummaryStatistics counts = Arrays.stream(times).summaryStatistics();
        assertThat((double) counts.getMin()).isCloseTo(share * DRAWS, within(4.8 * Math.sqrt(DRAWS * variance)));
        assertThat((double) counts.getMax()).isCloseTo(share * DRAWS, within(4.8 * Math.sqrt(DRAWS * variance)));
        assertThat(counts.getAverage()).isCloseTo(share * DRAWS, withinPercentage(1.5));
        assertThat(squares / DRAWS).isCloseTo(LINES * variance, withinPercentage(15));
    }

    @Test
    void everyLineOfALargeBlockIsCounted() {
        // Lines of 32 bytes end at the same places in each of the reader's tiles, which is the worst for its tally.
        byte[] bytes = "10.123456,50.123456,1,xxxxxxxxx\n".repeat(40_000).getBytes(StandardCharsets.US_ASCII);
        Batch batch = new Batch(1);
        reader().frame(TextBlock.of(bytes, 0, bytes.length, 0, 0, 0), batch, new BlindPicker().of(1, 0.2));
        assertThat(batch.offered()).isEqualTo(40_000);
        assertThat(batch.size()).isCloseTo(8000, within(300));
    }

    private static PointReader reader() {
        ReadOptions options = ReadOptions.builder()
                .columns(List.of("lon", "lat", "line", "note"))
                .values(List.of("line"))
                .build();
        return TextFormat.csv(options).newReader(new Rejects(true, null));
    }
}
