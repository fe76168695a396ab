package io.geosieve.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.plan.Plan;
import io.geosieve.sql.Database;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateErasureTest {
    @TempDir
    Path folder;

    /** Two vehicles report, the state of one is erased, and then the other's, or both, report again. */
    private List<List<Object>> rowsAfterErasing(String sql, String... later) {
        Database db = new Database(folder)
                .define("CREATE STREAM s WITH (format = 'csv', columns = 'time, vid, speed BIGINT', entity = 'vid',"
                        + " time_format = 'epoch_ms', lateness = '2s')");
        Plan plan = db.plan(sql).plan();
        Simulation run = new Simulation(db, plan, 1, 1);
        send(run, "0,secret,1", "0,other,2", "5,secret,10", "5,other,20", "9,secret,100", "9,other,200");
        Checkpoint saved = run.checkpoint();
        assertThat(text(saved)).contains("secret");

        saved.erase("s", "vid", Set.of("secret"));
        run.start(plan, Checkpoint.of(saved.toBytes()));
        assertThat(run.checkpoint().awaitsErasure()).isFalse();
        assertThat(text(run.checkpoint())).doesNotContain("secret").contains("other");
        run.rows.clear();
        send(run, later);
        return run.rows;
    }

    private static void send(Simulation run, String... records) {
        for (String record : records) {
            String[] parts = record.split(",", 2);
            run.send(0, (Simulation.T + 1000 * Long.parseLong(parts[0])) + "," + parts[1]);
        }
        run.run(500);
    }

    private static String text(Checkpoint checkpoint) {
        return new String(checkpoint.toBytes(), StandardCharsets.ISO_8859_1);
    }

    @Test
    void windowFunctionForgetsThePartitionAndItsWaitingRows() {
        assertThat(rowsAfterErasing(
                        "SELECT vid, COUNT(*) OVER (PARTITION BY vid ORDER BY time) FROM s EMIT REALTIME",
                        "10,secret,0",
                        "15,other,0"))
                .map(row -> row.get(0) + " " + row.get(1))
                .containsExactly("other 3", "secret 1");
    }

    @Test
    void latestRecordIsShownNoMore() {
        assertThat(rowsAfterErasing("SELECT vid FROM s WHERE time = NOW EMIT EVERY 2s", "15,other,0"))
                .map(row -> row.get(2))
                .containsOnly("other");
    }
}
