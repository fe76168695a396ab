package io.geosieve.format.points;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.format.points.field.FieldDecoder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FieldDecoderTest {
    private static final String CHARACTERS = "0001234567890123456789..-e ";

    /** Only a field with enough bytes after it can be read in words, so one that stands alone takes the general way. */
    @ParameterizedTest
    @EnumSource(names = {"ANY", "INTEGER", "NUMBER"})
    void fieldReadsTheSameAloneAndAmidOtherText(ValueType type) {
        FieldDecoder decoder = new FieldDecoder(FieldDecoder.Style.plain(type, ZoneOffset.UTC), true);
        Series read = new Series().reserve(2);
        Random random = new Random(3);
        for (int round = 0; round < 50_000; round++) {
            String field = (random.nextInt(4) == 0 ? "-" : "") + text(random, random.nextInt(round % 2 == 0 ? 6 : 20));
            byte[] line = ("," + field + text(random, 40)).getBytes(StandardCharsets.UTF_8);

            assertThat(decoder.decode(line, 1, 1 + field.length(), read, 0)).isEqualTo(decoder.decode(field, read, 1));
            assertThat(read.get(0, ZoneOffset.UTC)).as(field).isEqualTo(read.get(1, ZoneOffset.UTC));
        }
    }

    private static String text(Random random, int length) {
        StringBuilder text = new StringBuilder();
        random.ints(length, 0, CHARACTERS.length()).forEach(at -> text.append(CHARACTERS.charAt(at)));
        return text.toString();
    }
}
