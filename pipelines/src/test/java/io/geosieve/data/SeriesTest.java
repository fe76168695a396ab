package io.geosieve.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.geosieve.model.GeometryValue;
import io.geosieve.model.Spelled;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SeriesTest {
    @Test
    void storedFormStaysAsItIs() throws IOException {
        List<@Nullable Object> cells = Arrays.asList(
                null,
                true,
                7L,
                1.5,
                Instant.ofEpochMilli(9).atOffset(ZoneOffset.UTC),
                Duration.ofMillis(-1),
                "é",
                GeometryValue.point(0, 2),
                new Spelled(1.5, "1.50", true));
        byte[] stored = HexFormat.of()
                .parseHex("00" + "010000000000000001" + "020000000000000007" + "033ff8000000000000"
                        + "040000000000000009" + "05ffffffffffffffff" + "0600000002c3a9"
                        + "0700000015000000000100000000000000004000000000000000"
                        + "333ff800000000000000000004312e3530");
        Series series = new Series().reserve(cells.size());
        Series read = Series.read(new DataInputStream(new ByteArrayInputStream(stored)), cells.size());
        for (int row = 0; row < cells.size(); row++) {
            series.set(row, cells.get(row));
            assertThat(read.get(row, ZoneOffset.UTC)).isEqualTo(cells.get(row));
        }
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        series.write(new DataOutputStream(written), cells.size());
        assertThat(written.toByteArray()).isEqualTo(stored);
    }

    @Test
    void opaqueValueIsCopiedButNotStored() {
        Object state = new Object();
        Series series = new Series().reserve(2);
        series.set(0, state);
        series.copy(1, series, 0);
        assertThat(series.object(1)).isSameAs(state);
        assertThat(series.get(1, ZoneOffset.UTC)).isSameAs(state);
        assertThatIllegalStateException()
                .isThrownBy(() -> series.write(new DataOutputStream(new ByteArrayOutputStream()), 2));
    }
}
