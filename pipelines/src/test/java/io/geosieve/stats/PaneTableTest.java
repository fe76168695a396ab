package io.geosieve.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PaneTableTest {
    @Test
    void countsEqualThoseOfAMapAcrossGrowthAndClearing() {
        Random random = new Random(1);
        PaneTable table = new PaneTable(new CellLayout(0, false));
        for (int records : new int[] {20_000, 50, 700, 3, 20_000}) {
            Map<List<Object>, Double> expected = new HashMap<>();
            for (int i = 0; i < records; i++) {
                long pane = 1000L * random.nextInt(-20, 20);
                int group = random.nextInt(300);
                int cell = table.cell(pane, group);
                CellLayout.countExact(table.state(), cell);
                expected.merge(List.of(pane, group), 1.0, Double::sum);
            }
            assertThat(IntStream.range(0, table.size())
                            .boxed()
                            .collect(Collectors.toMap(
                                    slot -> List.<Object>of(table.pane(slot), table.group(slot)),
                                    slot -> table.state()[slot])))
                    .isEqualTo(expected);
            table.clear();
        }
    }
}
