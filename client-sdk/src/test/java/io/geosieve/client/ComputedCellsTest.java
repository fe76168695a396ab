package io.geosieve.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.GeometryValue;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComputedCellsTest {
    @Test
    void intervalIsADurationAndGeometryIsTextOrBinary() {
        GeometryValue point = GeometryValue.point(8.5, 47);
        Row row = new Row(List.of("took", "at", "none"), Arrays.asList(Duration.ofSeconds(90), point, null));
        assertThat(row.interval("took")).hasSeconds(90);
        assertThat(row.string("took")).isEqualTo("00:01:30");
        assertThat(row.get("at")).isEqualTo("POINT(8.5 47)");
        assertThat(row.wkb("at")).isEqualTo(point.wkb());
        assertThat(row.wkb("none")).isNull();
    }
}
