package io.geosieve.operator.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.geosieve.data.Batch;
import io.geosieve.format.Block;
import io.geosieve.geo.Geohash;
import io.geosieve.model.Rates;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SaosThinnerTest {
    @Test
    void everyCellGivesItsShareToWithinOneRecordAcrossBlocks() {
        Random random = new Random(1);
        Credits credits = new Credits(true);
        List<Thinner> threads = List.of(new SaosThinner(credits), new SaosThinner(credits));
        Map<Long, Integer> offered = new HashMap<>();
        Map<Long, Integer> kept = new HashMap<>();
        Batch batch = new Batch(0);
        batch.setSize(500);
        int[] rows = new int[500];
        for (int block = 0; block < 40; block++) {
            for (int row = 0; row < batch.size(); row++) {
                batch.lon()[row] = 10 + 0.03 * random.nextGaussian();
                batch.lat()[row] = 50 + 0.02 * random.nextGaussian();
                batch.offset()[row] = 500L * block + row;
                offered.merge(Geohash.cell(batch.lon()[row], batch.lat()[row], 6), 1, Integer::sum);
            }
            int count = threads.get(block % 2)
                    .choose(new Numbered(block, 0), batch, new Rates(1, Map.of(), 0.07), 5, rows, new Weights());
            credits.pass(block);
            Arrays.stream(rows, 0, count)
                    .forEach(row -> kept.merge(Geohash.cell(batch.lon()[row], batch.lat()[row], 6), 1, Integer::sum));
        }

        assertThat(offered)
                .hasSizeGreaterThan(200)
                .allSatisfy((cell, records) ->
                        assertThat((double) kept.getOrDefault(cell, 0)).isCloseTo(0.07 * records, within(1.0)));
        assertThat(kept.values().stream().mapToInt(Integer::intValue).sum()).isCloseTo(1400, within(30));
    }

    private record Numbered(long sequence, int partition) implements Block {}
}
