package io.geosieve.track;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.state.Accounts;
import io.geosieve.state.Packer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FileTracksTest {
    @Test
    void anyOrderAndAnyMemoryGiveTheSameRowsSortedByEntity() {
        Random random = new Random(2);
        Trip trip = new Trip();
        for (String entity : List.of("b", "10", "9", "ü", "a")) {
            trip.of(entity).at(0, 0.999, 0);
            IntStream.range(0, 60).forEach(leg -> trip.go(3, 8, random.nextInt(360)));
        }
        List<String> inOrder = rows(trip.steps, Long.MAX_VALUE);
        Collections.shuffle(trip.steps, random);
        assertThat(rows(trip.steps, Long.MAX_VALUE)).isEqualTo(inOrder);
        assertThat(rows(trip.steps, 3000)).isEqualTo(inOrder);
        assertThat(inOrder.stream().map(row -> row.split(" ", 2)[0]).distinct())
                .containsExactly("9", "10", "a", "b", "ü");
    }

    /** Each fix has its time as another column. */
    private static List<String> rows(List<Trip.Step> steps, long memory) {
        TrackRules rules = Trip.rules("profile=vessel", true, true);
        List<String> rows = new ArrayList<>();
        try (FileTracks tracks = new FileTracks(
                rules, Trip.atlas(rules, "", Trip.feature("port", Trip.strip(1, 2))), Accounts.spillingAt(memory))) {
            for (int from = 0; from < steps.size(); from += 50) {
                Fixes plain = Trip.fixes(steps.subList(from, Math.min(steps.size(), from + 50)));
                Packer others = new Packer();
                int[] ends = Arrays.stream(plain.time())
                        .mapToInt(time -> others.putVarying(time).size())
                        .toArray();
                tracks.add(new Fixes(
                        plain.entities(),
                        plain.time(),
                        plain.lon(),
                        plain.lat(),
                        plain.altitude(),
                        others.take(),
                        ends));
            }
            Stream.generate(tracks::next)
                    .takeWhile(Objects::nonNull)
                    .forEach(nodes -> nodes.forEach(node -> {
                        assertThat(Packer.varying(ByteBuffer.wrap(node.fix().others)))
                                .isEqualTo(node.fix().time());
                        rows.add(node.entity() + " " + Trip.told(List.of(node)));
                    }));
        }
        return rows;
    }
}
