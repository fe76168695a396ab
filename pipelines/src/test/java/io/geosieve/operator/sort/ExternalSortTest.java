package io.geosieve.operator.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.data.RowBatch;
import io.geosieve.expr.Evaluators;
import io.geosieve.state.Accounts;
import io.geosieve.state.MemoryAccount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExternalSortTest {
    private static final int POOL_BYTES = 8 << 20;

    private final MemoryAccount account = Accounts.of(POOL_BYTES);
    private final ExternalSort sort = new ExternalSort(
            3, (columns, row, others, other) -> columns[0].compare(row, others[0], other), account.reserve("rows", ""));

    /** With half of the pool taken by another query, the files are small and many, and are merged in two levels. */
    @ParameterizedTest
    @ValueSource(ints = {0, POOL_BYTES / 2})
    void rowsOfTwiceThePoolComeInOrderAndTiesAsTheyCame(int ofOthers) {
        account.pool().open("other").reserve("groups", "").resize(ofOthers);
        List<List<@Nullable Object>> rows = add(60_000);

        List<List<@Nullable Object>> sorted = new ArrayList<>();
        ExternalSort.Merge merge = sort.take();
        for (RowBatch block = merge.next(); block.size() > 0; block = merge.next()) {
            for (int row = 0; row < block.size(); row++) {
                sorted.add(Evaluators.row(block.columns(), row, ZoneOffset.UTC));
            }
        }
        sort.close();

        rows.sort(Comparator.comparing(row -> (Long) row.get(0)));
        assertThat(sorted).isEqualTo(rows);
        assertThat(account.held()).isZero();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void filesHaveNoNameAndAreClosedWhenTheSortIsGivenUp() throws IOException {
        List<String> ofOtherTests = openFiles();
        add(40_000);
        sort.take().next();
        List<String> own = new ArrayList<>(openFiles());
        own.removeAll(ofOtherTests);
        assertThat(own).isNotEmpty().allMatch(file -> file.endsWith("(deleted)"));

        sort.close();

        assertThat(openFiles()).doesNotContainAnyElementsOf(own);
    }

    private List<List<@Nullable Object>> add(int count) {
        Random random = new Random(1);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        RowBatch.Builder batch = new RowBatch.Builder(3);
        for (long row = 1; row <= count; row++) {
            rows.add(Arrays.asList(random.nextLong(500), row, row % 9 == 0 ? null : "é".repeat(random.nextInt(400))));
            batch.add(rows.get(rows.size() - 1));
            if (row % 500 == 0) {
                sort.add(batch.take().columns(), 500);
            }
        }
        return rows;
    }

    private static List<String> openFiles() throws IOException {
        List<String> files = new ArrayList<>();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors.filter(Files::isSymbolicLink).toList()) {
                files.add(Files.readSymbolicLink(descriptor).toString());
            }
        }
        return files.stream().filter(file -> file.contains("geosieve-spill")).toList();
    }
}
