package io.geosieve.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.error.LastingFailureException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyedStateTest {
    private static final int ENTRY_BYTES = 110;

    @TempDir
    Path folder;

    private Restarts restarts;
    private final Texts texts = new Texts();

    private static final class Texts implements Stateful {
        final KeyedState<String, String> state =
                new KeyedState<>(KeyType.ENTITY, (text, out) -> out.putText(text), (key, in) -> Packer.text(in));

        @Override
        public List<StatePart> state() {
            return List.of(state);
        }

        void fill(int from, int to, int version) {
            IntStream.range(from, to).forEach(key -> state.put("e" + key, version + "x".repeat(100)));
        }
    }

    @BeforeEach
    void open() {
        restarts = new Restarts(folder);
    }

    @Test
    void checkpointWritesOnlyWhatChanged() {
        texts.fill(0, 20_000, 0);
        List<String> whole = restarts.checkpoint(texts).files().toList();
        long before = bytesOnDisk();
        assertThat(restarts.checkpoint(texts).files()).isEqualTo(whole);

        texts.fill(0, 500, 1);
        assertThat(restarts.checkpoint(texts).files()).hasSize(2).containsAll(whole);
        assertThat(bytesOnDisk() - before).isBetween(500L * 100, 500L * 2 * ENTRY_BYTES);
    }

    @Test
    void filesStayFewAndProportionalToTheStateWhichEveryRestartGetsBack() {
        Random random = new Random(1);
        Texts live = texts;
        live.fill(0, 30_000, 0);
        Map<String, String> expected = new HashMap<>(live.state.asMap());
        for (int round = 1; round < 160; round++) {
            for (int left = round % 70 == 0 ? 20_000 : random.nextInt(400); left > 0; left--) {
                String key = "e" + random.nextInt(30_000);
                if (random.nextInt(4) == 0) {
                    live.state.remove(key);
                    expected.remove(key);
                } else {
                    expected.put(key, round + "y".repeat(100));
                    live.state.put(key, round + "y".repeat(100));
                }
            }
            assertThat(restarts.checkpoint(live).files().count()).isLessThan(24);
            assertThat(bytesOnDisk()).isLessThan(2L * ENTRY_BYTES * expected.size() + 50_000);
            if (round % 53 == 0) {
                live = restarts.restart(live, new Texts());
                assertThat(live.state.asMap().equals(expected)).isTrue();
            }
        }

        List.copyOf(expected.keySet()).forEach(live.state::remove);
        restarts.checkpoint(live);
        assertThat(bytesOnDisk()).isLessThan(200);
    }

    @Test
    void anyNumberOfLanesTakesUpEachKeyOnce() {
        texts.fill(0, 3000, 0);
        restarts.checkpoint(texts);
        texts.fill(0, 300, 1);
        texts.state.remove("e2999");
        List<StateManifest> saved = List.of(restarts.checkpoint(texts));

        Map<String, String> all = new HashMap<>();
        for (long groups : new long[] {0xFFFF, 0xFF_FFFF_0000L, ~0xFF_FFFF_FFFFL}) {
            Texts lane = new Texts();
            restarts.restore(saved, lane, groups);
            assertThat(lane.state.asMap().keySet())
                    .isNotEmpty()
                    .allMatch(key -> (groups & (1L << KeyGroups.of(key.hashCode()))) != 0);
            all.putAll(lane.state.asMap());
        }
        assertThat(all).isEqualTo(texts.state.asMap());
    }

    @Test
    void fileThatIsDamagedCutShortOrMissingIsALastingFailure() throws IOException {
        texts.fill(0, 3000, 0);
        StateManifest saved = restarts.checkpoint(texts);
        Path file = folder.resolve(saved.files().findFirst().orElseThrow());
        byte[] bytes = Files.readAllBytes(file);

        Files.write(file, Arrays.copyOf(bytes, bytes.length - Integer.BYTES));
        assertRefused(saved, file + " is cut short");
        bytes[100] ^= 1;
        Files.write(file, bytes);
        assertRefused(saved, file + " is damaged");
        Files.delete(file);
        assertRefused(saved, file + " is missing");
    }

    @Test
    void stateOfAnotherLayoutIsRefused() {
        assertRefused(new StateManifest("other", restarts.checkpoint(texts).parts()), "holds (other)");
    }

    private void assertRefused(StateManifest saved, String message) {
        assertThatThrownBy(() -> restarts.restore(List.of(saved), new Texts(), KeyGroups.ALL))
                .isInstanceOf(LastingFailureException.class)
                .hasMessageContaining(message);
    }

    private long bytesOnDisk() {
        return Stream.of(Objects.requireNonNull(folder.toFile().listFiles()))
                .mapToLong(File::length)
                .sum();
    }
}
