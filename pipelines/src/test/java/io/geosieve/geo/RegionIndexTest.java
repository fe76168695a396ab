package io.geosieve.geo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RegionIndexTest {
    private static final int POINTS = 1500;
    private static final long ROOMY = 1 << 24;

    static IntStream seeds() {
        return IntStream.range(0, 30);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void answersEqualBruteForceCoversAtEveryDepthAndBudget(int seed) {
        RandomLayer layer = new RandomLayer(seed);
        double[][] points = layer.points(POINTS);
        List<List<String>> all = IntStream.range(0, POINTS)
                .mapToObj(i -> layer.regionsAt(points[0][i], points[1][i], points[2][i]))
                .toList();
        List<List<String>> first =
                all.stream().map(ids -> ids.stream().limit(1).toList()).toList();
        assertThat(all).anyMatch(ids -> ids.size() > 1).anyMatch(List::isEmpty);

        Layer stored = Layer.of(layer.features);
        for (long budget : new long[] {0, 2000, ROOMY}) {
            for (boolean oneRegion : new boolean[] {false, true}) {
                RegionIndex index = new RegionIndex(stored, oneRegion, budget);
                RegionLookup lookup = index.newLookup();
                for (int pass = 0; pass < 60; pass++) {
                    assertThat(regions(index, lookup, points)).isEqualTo(oneRegion ? first : all);
                }
            }
        }
    }

    @Test
    void threadsThatDeepenOneIndexTogetherAllGetTheRightAnswers() {
        RandomLayer layer = new RandomLayer(1);
        double[][] points = layer.points(20_000);
        RegionIndex shallow = new RegionIndex(Layer.of(layer.features), false, 0);
        List<List<String>> expected = regions(shallow, shallow.newLookup(), points);
        RegionIndex index = new RegionIndex(Layer.of(layer.features), false, ROOMY);

        Runnable lookUp = () -> {
            RegionLookup lookup = index.newLookup();
            for (int pass = 0; pass < 20; pass++) {
                assertThat(regions(index, lookup, points)).isEqualTo(expected);
            }
        };
        Stream.generate(() -> CompletableFuture.runAsync(lookUp, task -> new Thread(task).start()))
                .limit(4)
                .toList()
                .forEach(CompletableFuture::join);
    }

    @Test
    void trafficLeavesFewerPointsToRefine() {
        RandomLayer layer = new RandomLayer(1);
        double[][] points = layer.points(POINTS);
        RegionLookup lookup =
                RegionIndex.compile(Layer.of(layer.features), false).newLookup();
        Matches matches = new Matches();
        lookup.match(points[0], points[1], points[2], POINTS, matches);
        int atFirst = matches.refinedPoints();
        for (int pass = 0; pass < 100; pass++) {
            lookup.match(points[0], points[1], points[2], POINTS, matches);
        }
        assertThat(matches.refinedPoints()).isLessThan(atFirst * 2 / 3);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void samplingCellsHoldEveryMatchAndDoNotDependOnHowTheTreeHasGrown(int seed) {
        RandomLayer layer = new RandomLayer(seed);
        double[][] points = layer.points(POINTS);
        Layer stored = Layer.of(layer.features);
        List<List<Object>> fresh = samplingCells(new RegionIndex(stored, false, ROOMY), points);
        RegionIndex grown = new RegionIndex(stored, false, ROOMY);
        RegionLookup lookup = grown.newLookup();
        for (int pass = 0; pass < 100; pass++) {
            lookup.match(points[0], points[1], points[2], POINTS, new Matches());
        }

        assertThat(samplingCells(grown, points)).isEqualTo(fresh);
        assertThat(samplingCells(grown, points)).isEqualTo(fresh);
        assertThat(samplingCells(new RegionIndex(stored, false, 2000), points)).isEqualTo(fresh);
        List<List<String>> matched = regions(grown, lookup, points);
        for (int i = 0; i < POINTS; i++) {
            assertThat(fresh.get(i)).containsAll(matched.get(i));
            if (fresh.get(i).get(0) instanceof Integer inner && inner >= 0) {
                assertThat(matched.get(i)).containsExactly(grown.regionIds().get(inner));
            }
        }
    }

    /** The layers lie all over the globe and reach its rim, so their cells also displace each other from the memory. */
    @ParameterizedTest
    @MethodSource("seeds")
    void rememberedCellsLeadToTheMatchesOfBruteForce(int seed) {
        RandomLayer layer = new RandomLayer(seed);
        RegionIndex index = new RegionIndex(Layer.of(layer.features), false, seed % 2 == 0 ? ROOMY : 2000);
        SamplingCells cells = new SamplingCells(index);
        RegionLookup lookup = index.newLookup();
        Matches matches = new Matches();
        for (int size : new int[] {0, 200, 0, 1, 600}) {
            double[][] points = layer.points(size);
            int[] kinds = Arrays.copyOf(cells.kinds(points[0], points[1], size), size);
            assertThat(Arrays.copyOf(cells.kinds(points[0], points[1], size), size))
                    .as("from memory")
                    .isEqualTo(kinds);
            lookup.matchRest(
                    points[0],
                    points[1],
                    points[2],
                    Arrays.stream(kinds).map(cells::innerRegion).toArray(),
                    size,
                    matches);
            List<List<String>> found = regions(index, matches, size);
            for (int i = 0; i < size; i++) {
                List<String> expected = layer.regionsAt(points[0][i], points[1][i], points[2][i]);
                List<String> touching = new ArrayList<>();
                cells.largest(kinds[i], region -> touching.add(index.regionIds().get(region)) ? 1 : 0);
                assertThat(found.get(i)).isEqualTo(expected);
                assertThat(touching).containsAll(expected);
                assertThat(kinds[i]).isBetween(0, cells.highestKind());
            }
        }
    }

    @Test
    void layerWithoutFeaturesMatchesNothing() {
        RegionIndex index = RegionIndex.compile(Layer.of(List.of()), false);
        assertThat(regions(index, index.newLookup(), new double[][] {{0}, {0}, {0}}))
                .containsExactly(List.of());
    }

    /** For each point, its cell's inner region and then the ids of those that touch the cell. */
    private static List<List<Object>> samplingCells(RegionIndex index, double[][] points) {
        return Arrays.stream(index.newLookup().samplingCells(points[0], points[1], POINTS), 0, POINTS)
                .mapToObj(cell -> {
                    List<Object> facts = new ArrayList<>(List.of(RegionIndex.innerRegion(cell)));
                    index.largest(cell, region -> facts.add(index.regionIds().get(region)) ? 1 : 0);
                    return facts;
                })
                .toList();
    }

    private static List<List<String>> regions(RegionIndex index, RegionLookup lookup, double[][] points) {
        Matches matches = new Matches();
        lookup.match(points[0], points[1], points[2], points[0].length, matches);
        return regions(index, matches, points[0].length);
    }

    private static List<List<String>> regions(RegionIndex index, Matches matches, int size) {
        List<List<String>> found =
                Stream.<List<String>>generate(ArrayList::new).limit(size).toList();
        for (int pair = 0; pair < matches.size(); pair++) {
            found.get(matches.row(pair)).add(index.regionIds().get(matches.region(pair)));
        }
        assertThat(found.stream().filter(ids -> !ids.isEmpty()).count()).isEqualTo(matches.matchedPoints());
        return found;
    }
}
