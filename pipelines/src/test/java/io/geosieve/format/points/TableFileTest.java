package io.geosieve.format.points;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableFileTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    /** Rows end at a slash. */
    private String read(String rows, String... columns) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), rows.replace("/", "\r\n"));
        return TableFile.read(
                        file,
                        "t.csv",
                        ReadOptions.builder().columns(List.of(columns)).build(),
                        warnings::add)
                .toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            sep=;/zone;most/a;1,5/b;2,5 ! ''
            zone;most//a;1,5/;/zone;most/b;2,5/ ! ''
            Limits, 2021/zone;most/a;1,5/b;2,5 ! header is on line 2
            Limits;/Exported:;today/;/zone;most/a;1,5/b;2,5 ! header is on line 4
            zone|most/|km per h/a|1,5/b|2,5 ! skipped as units
            zone,most/a,"1,5"/b,"2,5"/Total,4 ! skipped as a total
            """)
    void spreadsheetsDecorationsAreNoRows(String rows, String warning) throws IOException {
        assertThat(read(rows)).isEqualTo("[[zone, most], [a, 1,5], [b, 2,5]]");
        assertThat(warnings).hasSize(warning.isEmpty() ? 0 : 1).allMatch(line -> line.contains(warning));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "zone,most/a,unlimited/b,2/c,3",
                "from,to/East,North/x,y",
                "zone/a/b",
                "zone,2020,2021/a,1,2",
                ",zone/0,a/1,b",
                "zone,note/a,/b,/c,x",
                "kind,name/a,b/c,d/total,all"
            })
    void rowsThatOnlyResembleThemStay(String rows) throws IOException {
        assertThat(read(rows)).isEqualTo("[[" + rows.replace(",", ", ").replace("/", "], [") + "]]");
        assertThat(warnings).isEmpty();
    }

    @Test
    void givenNamesServeWithOrWithoutTheirHeader() throws IOException {
        assertThat(read("a;1/b;2", "zone", "most"))
                .isEqualTo(read("Title/Zone;Most/a;1/b;2", "zone", "most"))
                .isEqualTo("[[zone, most], [a, 1], [b, 2]]");
    }

    @Test
    void wordAmongNumbersIsNamedUnlessItMeansMissing() {
        Table table = new Table(
                List.of("zone", "most", "least"),
                List.of(List.of("a", "1", "1"), List.of("7", "about 2", "n/a"), List.of("c", "3", "2")));
        assertThat(table.columns().stream()
                        .map(name ->
                                table.strayWord(new Field(name, ValueType.ANY)).orElse("")))
                .containsExactly("", "about 2", "");
    }

    @Test
    void badRowFailsTheTableWithItsLine() {
        assertThatThrownBy(() -> read("zone,most/a,1,5/b,2,5")).hasMessageContaining("line 2: 3 fields");
        assertThatThrownBy(() -> read("zone,most/a,1/\"b,2/c,3")).hasMessageContaining("line 3: a quote is not closed");
        assertThatThrownBy(() -> read("/")).hasMessageContaining("is empty");
    }
}
