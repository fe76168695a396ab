package io.geosieve.format.points;

import io.geosieve.error.InputException;
import io.geosieve.format.points.field.TimeStyle;
import io.geosieve.format.points.field.Times;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/** Jazzer's target. An input's first byte picks the parser, and the rest is its text. */
public final class PointsFuzzer {
    private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
    private static final Times TIMES = new Times(TimeStyle.of(null, ZONE));

    private static final String JSON =
            "{\"lon\":-1.5e0,\"lat\":2.25,\"time\":1700000000,\"p\":{\"lat\":\"2\"},\"v\":3,\"s\":\"\\u00e9\"}\n";
    private static final List<String> SEEDS = List.of(
            "0-73.979255676269531",
            "0(1,234.5)",
            "12021-10-31T02:30:00.123+01:00",
            "1Sun, 14 Mar 2021 1:20:30 PM GMT",
            "11700000000.5",
            "2a,\"b\"\"\r\n\",1,,\n1,2,3,4,5\r\n",
            "3" + JSON.repeat(3) + "{\"v\":[1,null],\"lon\":true}",
            "4" + "1700000000,1.5,-2.5,3,a\n\"2021-03-14 10:20:30\", 1,\"2\",,\"b\"\r\n".repeat(2),
            "5" + JSON.repeat(3),
            "6Title\nlon;lat;time;v\n1,5;2°30'N;13/01/2021 10:00;1.234,5\n200;2;1700000000;NA\n",
            "6" + JSON.repeat(2),
            "7geom\n0101000020E6100000000000000000F83F0000000000000440\n",
            "0-$1,234.5",
            "7wkt\tv\nSRID=4326;POINT Z (1 2 3)\t1\n",
            "7{\"features\":[{\"geometry\":{\"coordinates\":[1,2]}},\n{}],\"crs\":null}",
            "7[{\"x\":1,\n\"y\":2}]");

    private PointsFuzzer() {}

    /** Sound input for each parser, for the fuzzer to start from. */
    public static List<byte[]> seeds() {
        return SEEDS.stream().map(seed -> seed.getBytes(StandardCharsets.UTF_8)).toList();
    }

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length == 0) {
            return;
        }
        byte[] bytes = Arrays.copyOfRange(input, 1, input.length);
        String text = new String(bytes, StandardCharsets.UTF_8);
        switch (input[0] & 7) {
            case 0 -> Oracles.number(text);
            case 1 -> Oracles.time(text, TIMES, ZONE);
            case 2 -> Oracles.csv(text);
            case 3 -> Oracles.jsonLines(text);
            case 4 -> Oracles.rows(bytes, false);
            case 5 -> Oracles.rows(bytes, true);
            default -> file(bytes, (input[0] & 1) == 0);
        }
    }

    /** Any file is read, the same at once as in steps, or refused in one line. */
    private static void file(byte[] bytes, boolean timed) {
        try {
            Reading.of(bytes, Reading.options().needsTime(timed).values(timed ? List.of("v") : List.of()));
        } catch (InputException e) {
            if (e.getMessage().lines().count() != 1) {
                throw new AssertionError("not one line", e);
            }
        }
    }
}
