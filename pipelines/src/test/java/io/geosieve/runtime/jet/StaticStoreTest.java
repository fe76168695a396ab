package io.geosieve.runtime.jet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import io.geosieve.format.points.Table;
import io.geosieve.grid.GridConfig;
import io.geosieve.model.GridNames;
import io.geosieve.plan.Plan;
import io.geosieve.sql.Database;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The layers and tables of a plan in the grid. */
class StaticStoreTest {
    private HazelcastInstance member;
    private Database db;

    @AfterEach
    void stop() {
        member.getLifecycleService().terminate();
    }

    @BeforeEach
    void define(@TempDir Path folder) throws IOException {
        int port;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        member = Hazelcast.newHazelcastInstance(
                GridConfig.member(UUID.randomUUID().toString(), "127.0.0.1", port, List.of(), 1)
                        .setProperty("hazelcast.logging.type", "none"));
        db = new Database(folder)
                .file("z.json", Database.ZONES)
                .file("l.csv", "zone,most\nwest,5\n")
                .file("t.csv", "lon,lat\n1,1\n")
                .define("CREATE LAYER zones FROM 'z.json'; CREATE TABLE l FROM 'l.csv'; CREATE STREAM t FROM 't.csv'");
        new LayerStore(member).publish("zones", db.layers.get("zones"));
        new TableStore(member).publish("l", db.tables.get("l"));
    }

    @Test
    void versionFollowsTheContentAndOldEntriesAreRemoved() {
        Plan plan = db.plan("SELECT most FROM t JOIN zones z ON ST_Covers(z, t) JOIN l ON zone = name")
                .plan();
        String version = StaticStore.content(member, plan).version();

        new LayerStore(member).publish("zones", db.layers.get("zones"));
        assertThat(StaticStore.version(member, plan)).isEqualTo(version);
        new TableStore(member).publish("l", new Table(List.of("zone", "most"), List.of(List.of("west", "6"))));
        assertThat(StaticStore.version(member, plan)).isNotEqualTo(version);

        new LayerStore(member).remove("zones");
        new TableStore(member).remove("l");
        assertThat(List.of(GridNames.FEATURES, GridNames.COVERS, GridNames.TABLE_ROWS))
                .allMatch(map -> member.getMap(map).isEmpty());
        assertThatThrownBy(() -> StaticStore.content(member, plan)).hasMessageContaining("zones is not in the grid");
    }
}
