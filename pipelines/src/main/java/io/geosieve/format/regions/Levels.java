package io.geosieve.format.regions;

import io.geosieve.error.UsageException;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the floor and ceiling of a feature into altitudes. */
final class Levels {
    private static final Set<String> GROUND = Set.of("GND", "SFC", "GROUND", "SURFACE", "-INF", "-INFINITY");
    private static final Set<String> UNLIMITED = Set.of("UNL", "UNLTD", "UNLIMITED", "INF", "INFINITY");
    private static final int LONGEST_NUMBER = 100;
    private static final Pattern PLAIN = Pattern.compile("[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:E[-+]?\\d{1,3})?");
    private static final Pattern EITHER = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("[-+]?(?:\\d+|\\d{1,3}(?:[. ']\\d{3})+),\\d+");
    private static final Pattern GROUPED = Pattern.compile("[-+]?\\d{1,3}(?:[, ']\\d{3})+(?:\\.\\d+)?");

    private final BigDecimal scale;

    Levels(double scale) {
        if (!(scale > 0 && Double.isFinite(scale))) {
            throw new UsageException("--level-scale must be a number above 0.");
        }
        this.scale = BigDecimal.valueOf(scale);
    }

    /** The level that a feature has in this property; null if there is no such property, or it has no value. */
    static @Nullable String of(Attributes attributes, @Nullable String property) {
        String level = property == null ? null : attributes.get(property);
        return level == null || Attributes.meansMissing(level) ? null : level;
    }

    double floor(@Nullable String level) {
        return level == null || GROUND.contains(normal(level)) ? Double.NEGATIVE_INFINITY : scaled(level, "floor");
    }

    double ceiling(@Nullable String level) {
        return level == null || UNLIMITED.contains(normal(level)) ? Double.POSITIVE_INFINITY : scaled(level, "ceiling");
    }

    /** Multiplies in decimal: in binary, 1.1 x 100 lies above an altitude of 110. */
    private double scaled(String level, String role) {
        String number = level.length() <= LONGEST_NUMBER ? withDecimalPoint(normal(level)) : "";
        if (!PLAIN.matcher(number).matches()) {
            throw new BadRegions("its " + role + " is " + BadRegions.quote(level)
                    + ". Write levels as plain numbers, like 1500 or 1.5, and give their unit with --level-scale.");
        }
        return new BigDecimal(number).multiply(scale).doubleValue();
    }

    /** Leaves 1,500 as it is, to be refused, since it could be either of two numbers. */
    private static String withDecimalPoint(String number) {
        if (EITHER.matcher(number).matches()) {
            return number;
        }
        if (DECIMAL_COMMA.matcher(number).matches()) {
            return number.replaceAll("[. ']", "").replace(',', '.');
        }
        return GROUPED.matcher(number).matches() ? number.replaceAll("[, ']", "") : number;
    }

    /** Full-width digits and no-break spaces become their plain forms. */
    private static String normal(String level) {
        return Normalizer.normalize(level, Normalizer.Form.NFKC).strip().toUpperCase(Locale.ROOT);
    }
}
