package io.geosieve.expr;

import io.geosieve.data.Series;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** TO_CHAR: writes a time by one of PostgreSQL's templates. What is no field is copied, as is a text in double quotes. */
final class TimeTemplate implements Kernel.OfRow {
    /** A field comes before those that it begins with. FM before a field drops its padding. */
    private static final Pattern TOKEN = Pattern.compile(
            "(FM)?(YYYY|IYYY|YY|MONTH|MON|MM|MI|MS|DAY|DY|DDD|DD|D|IW|ID|WW|HH24|HH12|HH|SSSS|SS|US|Q|AM|PM|OF|TZH|TZM|TZ)"
                    + "|\"([^\"]*+)\"?|.",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private static final int LONGEST_NAME = "September".length();

    private final ZoneId zone;
    private final List<Function<ZonedDateTime, String>> fields = new ArrayList<>();
    private String template = "";

    TimeTemplate(ZoneId zone) {
        this.zone = zone;
    }

    @Override
    public void apply(Series[] in, Series out, int row) {
        if (!in[1].text(row).equals(template)) {
            template = in[1].text(row);
            fields.clear();
            for (Matcher token = TOKEN.matcher(template); token.find(); ) {
                String copied = token.group(token.group(3) == null ? 0 : 3);
                fields.add(token.group(2) == null ? time -> copied : field(token.group(2), token.group(1) == null));
            }
        }
        ZonedDateTime time = Instant.ofEpochMilli(in[0].integer(row)).atZone(zone);
        StringBuilder text = new StringBuilder();
        fields.forEach(field -> text.append(field.apply(time)));
        out.setText(row, text.toString());
    }

    private static Function<ZonedDateTime, String> field(String written, boolean padded) {
        int two = padded ? 2 : 0;
        int name = padded ? LONGEST_NAME : 0;
        return switch (written.toUpperCase(Locale.ROOT)) {
            case "YYYY" -> digits(2 * two, ZonedDateTime::getYear);
            case "IYYY" -> digits(2 * two, time -> time.get(IsoFields.WEEK_BASED_YEAR));
            case "YY" -> digits(two, time -> time.getYear() % 100);
            case "Q" -> digits(0, time -> time.get(IsoFields.QUARTER_OF_YEAR));
            case "MM" -> digits(two, ZonedDateTime::getMonthValue);
            case "MONTH" -> word(written, name, time -> time.getMonth().getDisplayName(TextStyle.FULL, Locale.US));
            case "MON" -> word(written, 0, time -> time.getMonth().getDisplayName(TextStyle.SHORT, Locale.US));
            case "IW" -> digits(two, time -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            case "WW" -> digits(two, time -> (time.getDayOfYear() + 6) / 7);
            case "DDD" -> digits(padded ? 3 : 0, ZonedDateTime::getDayOfYear);
            case "DD" -> digits(two, ZonedDateTime::getDayOfMonth);
            case "D" -> digits(0, time -> time.getDayOfWeek().getValue() % 7 + 1);
            case "ID" -> digits(0, time -> time.getDayOfWeek().getValue());
            case "DAY" -> word(written, name, time -> time.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.US));
            case "DY" -> word(written, 0, time -> time.getDayOfWeek().getDisplayName(TextStyle.SHORT, Locale.US));
            case "HH24" -> digits(two, ZonedDateTime::getHour);
            case "HH12", "HH" -> digits(two, time -> (time.getHour() + 11) % 12 + 1);
            case "AM", "PM" -> word(written, 0, time -> time.getHour() < 12 ? "AM" : "PM");
            case "MI" -> digits(two, ZonedDateTime::getMinute);
            case "SS" -> digits(two, ZonedDateTime::getSecond);
            case "SSSS" -> digits(0, time -> time.toLocalTime().toSecondOfDay());
            case "MS" -> digits(3, time -> time.getNano() / 1_000_000);
            case "US" -> digits(6, time -> time.getNano() / 1000);
            case "OF" -> offset(0).andThen(text -> text.endsWith(":00") ? text.substring(0, 3) : text);
            case "TZH" -> offset(0).andThen(text -> text.substring(0, 3));
            case "TZM" -> offset("+00:".length());
            default -> word(written, 0, DateTimeFormatter.ofPattern("z", Locale.US)::format);
        };
    }

    /** The end of a text such as +05:30. */
    private static Function<ZonedDateTime, String> offset(int from) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern("xxx", Locale.US);
        return time -> format.format(time).substring(from);
    }

    private static Function<ZonedDateTime, String> digits(int width, ToIntFunction<ZonedDateTime> number) {
        return time -> {
            String digits = Integer.toString(number.applyAsInt(time));
            return "0".repeat(Math.max(0, width - digits.length())) + digits;
        };
    }

    /** In the case that the field is written in: MON, Mon or mon. */
    private static Function<ZonedDateTime, String> word(
            String written, int width, Function<ZonedDateTime, String> name) {
        return time -> {
            String word = name.apply(time);
            String cased = Character.isLowerCase(written.charAt(0))
                    ? word.toLowerCase(Locale.ROOT)
                    : Character.isUpperCase(written.charAt(1)) ? word.toUpperCase(Locale.ROOT) : word;
            return cased + " ".repeat(Math.max(0, width - word.length()));
        };
    }
}
