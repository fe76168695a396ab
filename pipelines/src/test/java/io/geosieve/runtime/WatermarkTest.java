package io.geosieve.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.connector.stream.StreamSource;
import io.geosieve.model.ClockReading;
import io.geosieve.model.PartitionReport;
import io.geosieve.model.Position;
import io.geosieve.model.RoutesSeen;
import io.geosieve.model.ScanHealth;
import io.geosieve.model.ScanReport;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Two partitions of a push stream, each of which has had a record a second, and a lateness of 0. */
class WatermarkTest {
    private final Watermark watermark = new Watermark(
            new StreamSource("s", null, StreamSource.Format.CSV, Duration.ZERO, Duration.ofHours(1), 0).timing(),
            Long.MIN_VALUE,
            0);

    @Test
    void partitionThatGotNoRecordsHoldsTimeBackOnlyUntilItIsReadAsFar() {
        report(0, 10, 5_000, 0);
        report(1, 9, 1_000, 50);
        assertThat(watermark.value()).isEqualTo(1_000);
        report(1, 10, 1_000, 51);
        assertThat(watermark.value()).isEqualTo(5_000);
    }

    @Test
    void fewRecordsOfAFastClockInAPartitionOfTheirOwnCloseNoWindow() {
        report(0, 10, 300_000, 0);
        report(1, 10, 1_000, 5);
        assertThat(watermark.value()).isEqualTo(1_000);
    }

    private void report(int partition, long offset, long time, long passedBy) {
        Position position = new Position(partition, offset, new ClockReading(time, 1000, 1_000_000), 1, new byte[0]);
        PartitionReport report =
                new PartitionReport(position, passedBy == 0, false, false, passedBy, Long.MIN_VALUE, Long.MIN_VALUE);
        ScanHealth health = new ScanHealth(0, 0, Map.of(), List.of(), 0, 0, 0, 1, null, null);
        watermark.add(new ScanReport(partition, 2, List.of(report), 0, health, RoutesSeen.NONE), 0);
    }
}
