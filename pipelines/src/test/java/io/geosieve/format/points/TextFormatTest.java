package io.geosieve.format.points;

import static io.geosieve.format.points.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.data.Batch;
import io.geosieve.format.PointReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextFormatTest {
    private static final ReadOptions OPTIONS = options()
            .columns(List.of("time", "lon", "lat", "v"))
            .values(List.of("v"))
            .needsTime(true)
            .build();

    @Test
    void onlyRetainedRowsAreParsedAndTheBytesStayAsTheyWere() {
        String text = "xx1700000000,1,2,3\nskipped\n1700000001,4,5,no\n1700000002,x,5,6\n1700000003,7,8,9yy";
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Rejects rejects = new Rejects(false, null);
        PointReader reader = TextFormat.csv(OPTIONS).newReader(rejects);
        Batch batch = new Batch(1);
        reader.frame(TextBlock.of(bytes, 2, bytes.length - 2, 17, 3, 1000), batch);
        assertThat(batch.offered()).isEqualTo(5);
        assertThat(batch.offset()).startsWith(1000, 1017);
        batch.retain(new int[] {2, 3, 4}, 3);
        reader.readPositions(batch);
        batch.retain(new int[] {1}, 1);
        reader.readValues(batch);
        reader.finish();
        assertThat(Reading.rows(batch, OPTIONS)).containsExactly(List.of(7.0, 8.0, "2023-11-14T22:13:23Z", 9.0));
        assertThat(rejects.warnings())
                .singleElement()
                .asString()
                .contains("bad_coordinate", "partition 3, offset 1043");
        assertThat(bytes).asString(StandardCharsets.UTF_8).isEqualTo(text);
    }

    @Test
    void messageThatFillsItsArrayIsRead() {
        ReadOptions options = options().lat("at.y").values(List.of("v")).build();
        PointReader reader = TextFormat.jsonLines(options).newReader(new Rejects(true, null));
        Batch batch = new Batch(1);
        byte[] bytes = "{\"lon\":1,\"at\":{\"y\":2},\"v\":3}".getBytes(StandardCharsets.UTF_8);
        reader.readAll(TextBlock.of(bytes, 0, bytes.length, 5, 0, 0), batch);
        reader.finish();
        assertThat(Reading.rows(batch, options)).containsExactly(List.of(1.0, 2.0, 3.0));
    }
}
