package io.geosieve.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.expr.Expr;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Operators, and functions whose names are keywords, from their {@link Syntax} on. */
class TextOperatorsTest {
    private static final Place AT = new Place(1, 1, 0, Place.NO_MARK);

    private static @Nullable Object value(String function, @Nullable Object... arguments) {
        Analysis analysis =
                new Analysis(new Database(Path.of("")), Analysis.Reading.LIVE, false, ZoneOffset.UTC, List.of(), 0);
        Binder binder = new Binder(new Scope(new Analyzer(analysis)));
        Syntax call = new Syntax.Apply(
                function,
                Arrays.stream(arguments)
                        .<Syntax>map(value -> new Syntax.Literal(value, AT))
                        .toList(),
                AT);
        return ((Expr.Constant) binder.bind(call, Binder.ofRecords("a test"))).value();
    }

    @Test
    void barsJoinAnyValuesButNull() {
        assertThat(value("||", "bus ", 7L)).isEqualTo("bus 7");
        assertThat(value("||", "bus ", null)).isNull();
    }

    @Test
    void ilikeIgnoresCase() {
        assertThat(value("ILIKE", "ZÜRICH_1", "zü%H!__", "!")).isEqualTo(true);
        assertThat(value("ILIKE", "ZÜRICH-1", "zü%H!__", "!")).isEqualTo(false);
        assertThat(value("ILIKE", "a", null, "")).isNull();
    }

    @Test
    void nullIsDistinctFromAllButItself() {
        assertThat(value("IS DISTINCT FROM", null, null)).isEqualTo(false);
        assertThat(value("IS DISTINCT FROM", 1L, null)).isEqualTo(true);
        assertThat(value("IS DISTINCT FROM", 1L, 1.0)).isEqualTo(false);
    }

    @Test
    void negativeCountDropsFromTheOtherEnd() {
        assertThat(value("LEFT", "😀bcde", 2L)).isEqualTo("😀b");
        assertThat(value("LEFT", "abcde", -2L)).isEqualTo("abc");
        assertThat(value("RIGHT", "abcde", 9L)).isEqualTo("abcde");
        assertThat(value("RIGHT", "abcde", -2L)).isEqualTo("cde");
    }

    @Test
    void replaceTakesEveryOccurrenceWithinItsBound() {
        assertThat(value("REPLACE", "aaab", "aa", "x")).isEqualTo("xab");
        assertThat(value("REPLACE", "ab", "", "x")).isEqualTo("ab");
        assertThat(value("REPLACE", "a".repeat(200), "a", "x".repeat(200))).isNull();
    }
}
