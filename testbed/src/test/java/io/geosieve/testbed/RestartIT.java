package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.client.GeoSieve;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestartIT {
    @TempDir
    Path folder;

    private static List<String> catalog(GeoSieve geo) {
        return Stream.of("LAYERS", "STREAMS", "QUERIES")
                .flatMap(kind -> geo.query("SHOW " + kind).toList().stream())
                .map(row -> row.string("name"))
                .toList();
    }

    @Test
    void plannedStopLosesNothingAndTheDeathOfAllLosesNoWindowOfKafka() throws Exception {
        try (Broker broker = Brokers.start(folder);
                Members members = Members.of(folder, 3);
                Scene scene =
                        new Scene(folder, broker, members, members.startAll().connect())) {
            List<String> before = catalog(scene.geo);
            Child stop = members.command("stop");
            assertThat(stop.status()).as(stop.tail()).isZero();
            IntStream.range(0, 3)
                    .forEach(member -> assertThat(members.process(member).status())
                            .as(members.logs())
                            .isZero());
            members.startAll();
            scene.awaitFlow();
            scene.fromPush.awaitExactly(scene.pushed.stop(), members);
            assertThat(scene.fromPush.rows.stream().filter(Tape::isFinal).map(Tape::key))
                    .doesNotHaveDuplicates();

            members.close();
            members.startAll();
            assertThat(catalog(scene.geo)).hasSize(5).isEqualTo(before);
            scene.fromKafka.awaitFinal(scene.produced.time(), members);
            assertThat(Topic.awaitExactly(broker, "out", scene.produced.stop(), members))
                    .doesNotHaveDuplicates();
            assertThat(scene.fromKafka.rows.stream().filter(Tape::isFinal).map(Tape::key))
                    .doesNotHaveDuplicates();
            assertThat(scene.fromKafka.gaps).isEmpty();
        }
    }
}
