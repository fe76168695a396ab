package io.geosieve.format.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.data.Column;
import io.geosieve.model.EncodedRows;
import io.geosieve.model.RowCodec;
import io.geosieve.model.Spelled;
import java.io.StringWriter;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CsvRowWriterTest {
    @Test
    void rowsGiveTheSameTextAsListsAndEncoded() {
        List<@Nullable Object> row = Arrays.asList(
                "#a",
                "#b",
                "a \"b\"",
                "a,b",
                "a;b",
                "a\r\nb",
                "=é",
                null,
                true,
                -7L,
                0L,
                1L << 40,
                -0.0,
                -73.05,
                Double.NaN,
                new Spelled(1.1, "1.10", false),
                OffsetDateTime.parse("2026-03-02T00:00:09.120+05:30"),
                OffsetDateTime.parse("1969-12-31T23:59:59Z"));
        String line =
                "\"#a\",#b,\"a \"\"b\"\"\",\"a,b\",\"a;b\",\"a\r\nb\",'=é,,true,-7,0,1099511627776,0,-73.05,,1.10,"
                        + "2026-03-02T00:00:09.12+05:30,1969-12-31T23:59:59Z\n";
        List<List<@Nullable Object>> rows = Collections.nCopies(200, row);

        assertThat(List.of(csv(rows), csv(new EncodedRows(RowCodec.encode(rows)))))
                .containsOnly("a\n" + line.repeat(200));
    }

    private static String csv(List<List<@Nullable Object>> rows) {
        StringWriter out = new StringWriter();
        RowWriter writer = new CsvRowWriter(out, List.of(new Column("a", Column.Type.ANY)));
        writer.writeAll(rows);
        writer.finish();
        return out.toString();
    }
}
