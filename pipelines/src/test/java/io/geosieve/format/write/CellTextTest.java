package io.geosieve.format.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class CellTextTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void decimalOfUpTo15DigitsPrintsAsItWasWritten() {
        for (int i = 0; i < 20_000; i++) {
            long bound = (long) Math.pow(10, random.nextInt(1, 16));
            BigDecimal decimal = BigDecimal.valueOf(random.nextLong(1 - bound, bound), random.nextInt(10));

            assertThat(CellText.of(Double.valueOf(decimal.toString())))
                    .isEqualTo(decimal.stripTrailingZeros().toPlainString());
        }
    }

    @Test
    void numberBesideAShortDecimalKeepsAllItsDigits() {
        assertThat(CellText.of(0.1 + 0.2)).isEqualTo("0.30000000000000004");
        assertThat(CellText.of(Math.nextUp(-1e8))).isEqualTo("-99999999.99999999");
        assertThat(CellText.of(1e-10)).isEqualTo("1.0E-10");
    }

    @Test
    void timePrintsAsIso8601() {
        for (int i = 0; i < 20_000; i++) {
            long unit = (long) Math.pow(10, random.nextInt(6));
            OffsetDateTime time = Instant.ofEpochMilli(random.nextLong(-1L << 46, 1L << 48) / unit * unit)
                    .atOffset(ZoneOffset.ofTotalSeconds(i % 3 * random.nextInt(-30_000, 30_000)));

            assertThat(CellText.of(time)).isEqualTo(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time));
        }
    }
}
