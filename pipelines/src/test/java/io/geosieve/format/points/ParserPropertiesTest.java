package io.geosieve.format.points;

import static org.assertj.core.api.Assertions.assertThat;

import io.geosieve.format.points.field.TimeStyle;
import io.geosieve.format.points.field.Times;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParserPropertiesTest {
    private final Random random = new Random(20_210_314);

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String digits(int most) {
        return random.ints(random.nextInt(most + 1), 0, 10)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining());
    }

    private String damaged(String text, String alphabet) {
        int at = random.nextInt(text.length() + 1);
        String insert = random.nextBoolean() ? "" : String.valueOf(alphabet.charAt(random.nextInt(alphabet.length())));
        return text.substring(0, at) + insert + text.substring(Math.min(text.length(), at + random.nextInt(2)));
    }

    @Test
    void numbersEqualParseDouble() {
        for (int i = 0; i < 100_000; i++) {
            String text =
                    pick("", "-", "+") + digits(9) + pick(".", ".", "") + digits(17) + pick("", "", "", "e-7", "E+300");
            Oracles.number(i % 10 == 0 ? damaged(text, "-.,/: e") : text);
        }
    }

    @Test
    void numbersCloseToHalfwayBetweenTwoDoublesRoundAsParseDoubleDoes() {
        for (int i = 0; i < 100_000; i++) {
            double near = Math.pow(10, random.nextDouble() * 7);
            BigDecimal halfway = new BigDecimal(near).add(new BigDecimal(Math.ulp(near) / 2));
            Oracles.number(halfway.round(new MathContext(16 + i % 3)).toPlainString());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/New_York", "Australia/Lord_Howe", "Pacific/Apia"})
    void timesEqualJavaTime(String name) {
        ZoneId zone = ZoneId.of(name);
        Times times = new Times(TimeStyle.of(null, zone));
        LocalDateTime time = LocalDateTime.of(2011, 1, 1, 0, 0);
        for (int i = 0; i < 25_000; i++) {
            time = i < 20_000
                    ? time.plusSeconds(random.nextInt(5400) - 1000)
                    : time.withYear(1 + random.nextInt(9998)).plusHours(1).withDayOfYear(1 + random.nextInt(365));
            String text = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                    + pick("", "", ".5", ".123", ".999999")
                    + pick("", "", "Z", "-03:30");
            Oracles.time(i % 10 == 0 ? damaged(text, "0369:-") : text, times, zone);
        }
    }

    @Test
    void csvFieldsEqualFastCsv() {
        for (int i = 0; i < 5000; i++) {
            StringBuilder text = new StringBuilder();
            for (int row = 0; row < 6; row++) {
                text.append(Stream.generate(() ->
                                pick(digits(20), digits(5), " x ", "é", "\"a,b\"", "\"\"", "\"1\"", "\"x\"\"\r\n,\""))
                        .limit(random.nextInt(4) == 0 ? random.nextInt(8) : 5)
                        .collect(Collectors.joining(",")));
                text.append(pick("\n", "\r\n", "\r"));
            }
            Oracles.csv(i % 3 == 0 ? damaged(text.toString(), "\",\n ") : text.toString());
        }
    }

    private String scalar() {
        return pick(
                "1" + digits(20),
                "-0." + digits(12) + "1",
                "2e-3",
                "null",
                "true",
                "false",
                "NaN",
                "\"" + digits(20) + "\"",
                "\"é\\n\\\"}\"",
                "\"\\u00e9\"",
                "[]",
                "{\"lon\":9}");
    }

    @Test
    void jsonFieldsEqualJackson() {
        for (int i = 0; i < 2000; i++) {
            List<String> members = new ArrayList<>(
                    List.of("\"lon\":%s", "\"p\": {\"lat\":%s}", "\"v\":[1, %s]", "\"a_rather_long_key\":%s"));
            StringBuilder text = new StringBuilder();
            for (int row = 0; row < 12; row++) {
                if (random.nextInt(5) == 0) {
                    Collections.shuffle(members, random);
                }
                boolean plain = row % 2 == 0;
                String line = members.stream()
                        .limit(row == 7 ? 3 : 4)
                        .map(member -> member.formatted(plain ? "1.5" : scalar()))
                        .collect(Collectors.joining(",", "{", "}"));
                text.append(random.nextInt(4) == 0 ? damaged(line, "\"\\,:{}[]-.e \t") : line)
                        .append(pick("\n", "\r\n"));
            }
            Oracles.jsonLines(text.toString());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s,%s,%s,%s,%s", "{\"time\":%s,\"lon\":%s, \"lat\":%s,\"v\":%s,\"s\":%s}"})
    void parsingWhileScanningChangesNothing(String form) {
        for (int i = 0; i < 1500; i++) {
            StringBuilder text = new StringBuilder();
            for (int row = 0; row < 10; row++) {
                String line = form.formatted(
                        pick("1700000000", "\"2021-03-14 10:20:30\""),
                        "-1" + digits(2) + ".5" + digits(18),
                        pick("2", "\"2.5\"", " 3"),
                        scalar(),
                        scalar());
                text.append(random.nextInt(3) == 0 ? damaged(line, "\",:-.e0 \t") : line)
                        .append(pick("\n", "\r\n"));
            }
            Oracles.rows(text.toString().getBytes(StandardCharsets.UTF_8), form.startsWith("{"));
        }
    }

    @Test
    void readingInStepsEqualsReadingAtOnceWhateverTheText() {
        long rows = 0;
        for (int i = 0; i < 300; i++) {
            StringBuilder text = new StringBuilder("lon,lat,v,note\n1.5,2.5,3,a\n");
            for (int row = 0; row < 100; row++) {
                String line = "1." + digits(4) + ",2." + digits(4) + ",3," + "n".repeat(i % 70);
                text.append(
                                random.nextInt(8) == 0
                                        ? pick(
                                                damaged(line, "\"\n\r,\t"),
                                                "\"" + line,
                                                line + "\"",
                                                "",
                                                ",,,,,,,,,,,,,,,,")
                                        : line)
                        .append(pick("\n", "\r\n", "\r"));
            }
            rows += Reading.of(text.toString(), Reading.options().values(List.of("v")))
                    .rows()
                    .size();
        }
        assertThat(rows).isGreaterThan(20_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void longRunsOfSimilarRowsEqualTheSameRowsReadOneByOne(boolean json) {
        for (int block = 0; block < 150; block++) {
            String quote = pick("", "", "\"");
            int decimals = block % 2 * 16;
            String form = json
                    ? "{\"time\":%s,\"lon\":%s,\"lat\":%s,\"v\":%s,\"" + "s".repeat(1 + block % 16) + "\":"
                            + pick("\"x\"", "12,\"t\":0") + "}"
                    : "%s,%s,%s,%s," + pick("x", "\"x,y\"", "\"x\"\"\"");
            List<String> patterns = Stream.of(2, 1, 9)
                    .map(most -> quote + pick("", "-") + "#" + digits(most - 1) + pick(".#", ".#", "")
                            + digits(decimals) + quote)
                    .map(number -> number.replaceAll("[0-9]", "#"))
                    .toList();
            StringBuilder text = new StringBuilder();
            for (int row = 0; row < 600; row++) {
                String line = Pattern.compile("#")
                        .matcher(form.formatted("17########", patterns.get(0), patterns.get(1), patterns.get(2)))
                        .replaceAll(digit -> Integer.toString(random.nextInt(10)));
                text.append(random.nextInt(8) == 0 ? damaged(line, "-.,0 e\n" + (json ? "\"" : "")) : line)
                        .append(pick("\n", "\r\n"));
            }
            Oracles.rows(text.toString().getBytes(StandardCharsets.UTF_8), json);
        }
    }

    @Test
    void linesInsideAQuotedFieldAreNoRowsEvenIfTheyLookLikeSome() {
        String record = "1.5,2.5,\"a\n3.5,4.5,b\n\n3.5,4.5,c,\"\n";
        Reading reading = Reading.of("lon,lat,note\n" + "1.5,2.5,x\n".repeat(100) + record.repeat(700));
        assertThat(reading.offered()).isEqualTo(800);
        assertThat(reading.column(0)).hasSize(800).containsOnly(1.5);
    }
}
