package io.geosieve.format.points;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.data.Batch;
import io.geosieve.data.Field;
import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Evaluators;
import io.geosieve.format.PointReader;
import io.geosieve.model.Spelled;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldsTest {
    private static final List<Field> FIELDS = List.of(
            new Field("tag", ValueType.TEXT),
            new Field("n", ValueType.NUMBER),
            new Field("n", ValueType.ANY),
            new Field("lon", ValueType.ANY));
    private static final ReadOptions OPTIONS = ReadOptions.builder()
            .columns(List.of("tag", "lon", "lat", "n"))
            .values(List.of("n"))
            .fields(FIELDS)
            .build();

    /** Most records take the way for usual rows, and those with quotes, escapes or a missing key the other. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fieldsComeBackAsWrittenAndStayWithTheirRows(boolean json) {
        Random random = new Random(2);
        StringBuilder text = new StringBuilder();
        List<List<@Nullable Object>> expected = new ArrayList<>();
        for (long row = 0; row < 5000; row++) {
            String tag = List.of("", "null", "Zoë", "a,b", "say \"hi\"", "x".repeat(80), "t" + row)
                    .get(random.nextInt(7));
            Object n = Arrays.<Object>asList(null, row, row + 0.25, Long.MIN_VALUE + row)
                    .get(random.nextInt(4));
            String number = n == null ? (json ? "null" : "") : random.nextInt(4) == 0 ? "\"" + n + "\"" : n.toString();
            boolean rejected = random.nextInt(20) == 0;
            String lat = rejected ? "999" : "1";
            if (json) {
                text.append("{\"tag\":\"%s\",\"lon\":%d,\"lat\":%s%s}\n"
                        .formatted(
                                tag.replace("\"", "\\\""),
                                row % 90,
                                lat,
                                n == null && row > 4000 ? "" : ",\"n\":" + number));
            } else {
                String cell =
                        tag.matches(".*[,\"].*") || random.nextBoolean() ? '"' + tag.replace("\"", "\"\"") + '"' : tag;
                text.append("%s%s,%d,%s,%s\n".formatted(" ".repeat(random.nextInt(2)), cell, row % 90, lat, number));
            }
            if (!rejected) {
                Object untyped = json && number.startsWith("\"") ? new Spelled(n, null, true) : n;
                expected.add(Arrays.asList(tag.isEmpty() ? null : tag, n, untyped, row % 90));
            }
        }
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        PointReader reader =
                (json ? TextFormat.jsonLines(OPTIONS) : TextFormat.csv(OPTIONS)).newReader(new Rejects(false, null));
        Batch batch = new Batch(1, FIELDS.size());

        reader.readAll(TextBlock.of(bytes, 0, bytes.length, 0, 0, 0), batch);
        assertThat(rows(batch, FIELDS.size())).isEqualTo(expected);

        reader.frame(TextBlock.of(bytes, 0, bytes.length, 1, 0, 0), batch);
        reader.readPositions(batch);
        batch.retain(new int[] {3, 70, 4000}, 3);
        reader.readValues(batch);
        batch.retainAll(new int[] {1, 2}, 2);
        assertThat(rows(batch, FIELDS.size())).containsExactly(expected.get(70), expected.get(4000));
    }

    static List<List<@Nullable Object>> rows(Batch batch, int width) {
        Series[] fields = IntStream.range(0, width).mapToObj(batch::field).toArray(Series[]::new);
        return IntStream.range(0, batch.size())
                .mapToObj(row -> Evaluators.row(fields, row, ZoneOffset.UTC))
                .toList();
    }
}
