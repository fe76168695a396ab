package io.geosieve.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.model.ClockReading;
import io.geosieve.model.Parcel;
import io.geosieve.model.Partial;
import io.geosieve.model.PartitionReport;
import io.geosieve.model.Position;
import io.geosieve.model.Rates;
import io.geosieve.model.RoutesSeen;
import io.geosieve.model.ScanHealth;
import io.geosieve.model.ScanReport;
import io.geosieve.operator.RowReceiver;
import io.geosieve.sql.Database;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Event time where two streams meet in one window. */
class BranchesTest {
    private final List<List<Object>> rows = new ArrayList<>();
    private MemberShare share;
    private Collector collector;

    @BeforeEach
    void begin(@TempDir Path folder) {
        Database db = new Database(folder).define("""
                CREATE STREAM a WITH (format = 'csv', columns = 'time', lateness = '0s');
                CREATE STREAM b WITH (format = 'csv', columns = 'time', lateness = '0s')""");
        share = db.share(db.plan("SELECT COUNT(*) FROM (SELECT time FROM a UNION ALL SELECT time FROM b) u [WINDOW 1m]")
                .plan());
        start(new Checkpoint(Stream.of("a", "b")
                .map(id -> new SourceProgress(id, List.of(Position.at(0, 0)), Long.MIN_VALUE))
                .toList()));
    }

    @Test
    void silentStreamKeepsItsTimeOverARestart() {
        report(0, 10, false);
        report(1, 300, false);
        start(Checkpoint.of(collector.checkpoint()));
        report(1, 300, true);
        report(0, 70, false);

        assertThat(rows).extracting(Database::line).containsExactly("08:00,08:01,1,exact");
    }

    @Test
    void silentStreamThatHoldsTimeBackIsNamed() {
        report(0, 300, false);
        report(1, 10, false);
        assertThat(collector.progress(Optional.empty()).warning()).isNull();

        report(1, 10, true);
        assertThat(collector.progress(Optional.empty()).warning()).startsWith("the stream b is silent");
    }

    private void start(Checkpoint from) {
        collector = new Collector(share, from, RowReceiver.ofRows(share.plan().zone(), rows::add), 0);
    }

    /** The branch's clock is at this second, and unless it is idle it has a record there. */
    private void report(int branch, int second, boolean idle) {
        long time = Simulation.T + 1000L * second;
        Partial partial = idle ? Partial.NONE : new Following(share).scan(List.of(), Rates.FULL, Long.toString(time));
        Position read = new Position(0, 0, new ClockReading(time, 100, 1000), 1, new byte[0]);
        ScanHealth health = new ScanHealth(0, 0, Map.of(), List.of(), 0, 0, 0, 1, null, null);
        ScanReport report = new ScanReport(
                0, 1, List.of(new PartitionReport(read, !idle, idle, false)), 0, health, RoutesSeen.NONE);
        collector.add(new Parcel(branch, 0, Parcel.UNORDERED, partial, report, null), 0);
    }
}
