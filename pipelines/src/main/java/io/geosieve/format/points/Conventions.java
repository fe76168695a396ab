package io.geosieve.format.points;

import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.format.crs.CrsProjection;
import io.geosieve.format.points.field.Angles;
import io.geosieve.format.points.field.DayOrder;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.format.points.field.FieldDecoder;
import io.geosieve.format.points.field.MarkVotes;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.points.field.SplitTime;
import io.geosieve.format.points.field.TimeStyle;
import io.geosieve.format.points.field.TimeSurvey;
import io.geosieve.format.points.field.Times;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.points.row.Fault;
import io.geosieve.format.points.row.RecordLayout;
import io.geosieve.format.points.row.RepeatedHour;
import io.geosieve.format.write.SafeText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out from a sample how an input writes numbers, longitudes and times. */
final class Conventions {
    /** Which decimal marks a format makes likely. */
    enum Marks {
        /** Numbers have a syntax of their own, as in JSON. */
        POINT_ONLY,
        /** As where commas separate the fields. */
        POINT_LIKELY,
        EITHER
    }

    private static final Pattern SCALED = Pattern.compile("(?:E|(?<!\\p{L})e)([5-9])\\W?$");

    private final String name;
    private final ReadOptions options;
    private final Columns columns;
    private final FileSample sample;
    private final Marks marks;
    private final TimeSurvey survey;
    private String lastDate = "";

    Conventions(String name, ReadOptions options, Columns columns, FileSample sample, Marks marks) {
        this.name = name;
        this.options = options;
        this.columns = columns;
        this.sample = sample;
        this.marks = marks;
        List<String> dates = sample.of(columns.time());
        List<String> times = columns.clock().isEmpty()
                ? dates
                : IntStream.range(0, dates.size())
                        .mapToObj(row -> SplitTime.join(
                                dates.get(row),
                                columns.clock().stream()
                                        .map(part -> sample.of(part).get(row))
                                        .toList()))
                        .toList();
        boolean needsClock = options.timeUse().needsClock() && columns.clock().isEmpty();
        survey = new TimeSurvey(
                where(columns.time()),
                TimeStyle.of(options.timeFormat(), options.zone()).needingClock(needsClock),
                times,
                columns.time() != Columns.NONE
                        && TimeColumns.isNamedDate(columns.names().get(columns.time())));
    }

    ReadOptions options() {
        return options;
    }

    Columns columns() {
        return columns;
    }

    /** The orders of day and month that the input's columns of times prove. */
    Set<DayOrder> orders() {
        Set<DayOrder> orders = new HashSet<>(survey.orders());
        for (int i = 0; i < columns.fields().size(); i++) {
            if (options.fields().get(i).type() == ValueType.TIME && options.timeFormat() == null) {
                int column = columns.fields().get(i);
                orders.addAll(
                        new TimeSurvey(where(column), TimeStyle.of(null, options.zone()), sample.of(column)).orders());
            }
        }
        return orders;
    }

    private String where(int column) {
        return SafeText.forTerminal(name)
                + (column == Columns.NONE
                        ? ""
                        : ", column " + Excerpt.of(columns.names().get(column)));
    }

    boolean wantsMoreDates() {
        return survey.wantsMore();
    }

    /** Takes a row from beyond the sample, and returns {@link #wantsMoreDates}. */
    boolean seeDate(IntFunction<String> row) {
        String date = row.apply(columns.time());
        if (!date.equals(lastDate)) {
            lastDate = date;
            survey.see(date);
        }
        return wantsMoreDates();
    }

    /**
     * Settles everything.
     *
     * @param namedCrs the coordinate system that the input itself names
     * @param orders of day and month, as the run's inputs prove them
     * @param endless whether it is a stream, which cannot stop at a record and has no sample
     */
    RecordLayout layout(
            @Nullable String namedCrs,
            Set<DayOrder> orders,
            RepeatedHour.Evidence evidence,
            boolean endless,
            Consumer<String> warnings) {
        String crs = options.crs() == null ? namedCrs : options.crs();
        CrsProjection projection = crs == null ? null : projection(crs, warnings);
        List<String> coordinates = new ArrayList<>(sample.of(columns.lon()));
        coordinates.addAll(sample.of(columns.lat()));
        boolean angles = projection == null || !projection.isProjected();
        MarkVotes position = MarkVotes.of(coordinates, angles);
        List<Numbers> numbers =
                new ArrayList<>(Collections.nCopies(columns.names().size(), Numbers.PLAIN));
        for (int column : columns.used()) {
            boolean coordinate = column == columns.lon() || column == columns.lat();
            if (coordinate && angles) {
                numbers.set(column, new Numbers(position.numbers().mark(), false));
            } else if (coordinate
                    || column == columns.altitude()
                    || columns.values().contains(column)) {
                numbers.set(column, withGround(column, numbers(column, position)));
            }
        }
        boolean wraps = sample.of(columns.lon()).stream().noneMatch(Conventions::isWest)
                && sample.of(columns.point()).stream().noneMatch(point -> point.contains("(-"));
        return new RecordLayout(
                columns,
                numbers,
                times(orders, warnings),
                new RepeatedHour(evidence, fallback(), endless ? Fault.REPEATED_TIME : Fault.REPEATED_TIME_IN_FILE),
                projection,
                degreeScale(),
                wraps,
                Math.max(options.validLow(), -Double.MAX_VALUE),
                Math.min(options.validHigh(), Double.MAX_VALUE),
                IntStream.range(0, columns.fields().size())
                        .mapToObj(i ->
                                style(options.fields().get(i), columns.fields().get(i), position, orders, warnings))
                        .toList(),
                AisColumns.of(columns.names(), endless && marks == Marks.POINT_ONLY));
    }

    /** A bare date names a day, which stays that day in any zone. */
    private TimeStyle times(Set<DayOrder> orders, Consumer<String> warnings) {
        TimeStyle style = survey.style(orders, warnings);
        if (columns.time() == Columns.NONE || survey.isOnlyDates()) {
            return style;
        }
        ZoneId zone = TimeColumns.zone(columns.names().get(columns.time()), options.zone());
        return style.in(
                columns.clock().isEmpty()
                        ? zone
                        : TimeColumns.zone(columns.names().get(columns.clock().get(0)), zone));
    }

    private RepeatedHour.@Nullable Pass fallback() {
        if ("later".equals(options.repeatedHour())) {
            return RepeatedHour.Pass.LATER;
        }
        return options.repeatedHour() == null && options.timeUse().needsInstant() ? null : RepeatedHour.Pass.EARLIER;
    }

    /** The given scale, or the one that both names state, as latitudeE7 and longitudeE7 do. */
    private double degreeScale() {
        if (options.degreeScale() != null || columns.lon() == Columns.NONE) {
            return Objects.requireNonNullElse(options.degreeScale(), 1.0);
        }
        Matcher lon = SCALED.matcher(columns.names().get(columns.lon()));
        Matcher lat = SCALED.matcher(columns.names().get(columns.lat()));
        return lon.find() && lat.find() && lon.group(1).equals(lat.group(1))
                ? Double.parseDouble("1e" + lon.group(1))
                : 1;
    }

    private Numbers withGround(int column, Numbers numbers) {
        String title = columns.names().get(column);
        boolean altitude = column == columns.altitude()
                || title.equalsIgnoreCase(options.altitude())
                || ColumnNames.words(title).stream()
                        .anyMatch(word -> word.endsWith("altitude")
                                || ColumnRole.ALTITUDE.usualNames().contains(word)
                                || ColumnRole.ALTITUDE.otherNames().contains(word));
        return altitude ? numbers.ofAltitudes() : numbers;
    }

    private FieldDecoder.Style style(
            Field field, int column, MarkVotes position, Set<DayOrder> orders, Consumer<String> warnings) {
        List<String> texts = sample.of(column);
        boolean doubtless = field.type().isNumeric() || options.decimal() != null || marks == Marks.POINT_ONLY;
        Numbers numbers = doubtless
                ? numbers(column, position)
                : MarkVotes.of(texts, false).numbers();
        // The given format is that of the time column, and other times may be written otherwise.
        ZoneId zone = TimeColumns.zone(columns.names().get(column), options.zone());
        TimeStyle given = TimeStyle.of(options.timeFormat(), zone);
        boolean fits = field.type() == ValueType.TIME
                && (texts.isEmpty()
                        || texts.stream().mapToLong(new Times(given)::parse).anyMatch(Times::isTime));
        return FieldDecoder.Style.of(
                field,
                texts,
                field.type().isNumeric() ? withGround(column, numbers) : numbers,
                (fits ? given : TimeStyle.of(null, zone))
                        .with(orders.size() == 1 ? orders.iterator().next() : DayOrder.UNKNOWN),
                warnings);
    }

    private static boolean isWest(String lon) {
        return lon.startsWith("-") && Angles.parse(lon, true) >= -180 && Angles.parse(lon, true) < 0;
    }

    private @Nullable CrsProjection projection(String crs, Consumer<String> warnings) {
        CrsProjection projection = CrsProjection.of(crs);
        projection.caveat().ifPresent(caveat -> warnings.accept(name + ": " + caveat));
        return projection.isLonLat() ? null : projection;
    }

    private Numbers numbers(int column, MarkVotes position) {
        MarkVotes own = MarkVotes.of(sample.of(column), false);
        String decimal = options.decimal();
        if (marks == Marks.POINT_ONLY) {
            return new Numbers('.', ".".equals(decimal));
        }
        if (decimal != null) {
            return new Numbers(decimal.charAt(0), true);
        }
        if (!own.isSilent()) {
            return own.numbers();
        }
        // Devices write coordinates with a point in any language, so beside semicolons those prove nothing of 1,234.
        Numbers likely = position.numbers();
        boolean groups = likely.groups() && (likely.mark() == ',' || marks == Marks.POINT_LIKELY);
        String doubtful = own.doubtful();
        if (doubtful != null && !groups && (doubtful.contains(",") || likely.mark() == ',')) {
            throw new UsageException(where(column) + ": \"" + Excerpt.of(doubtful)
                    + "\" may have decimals or thousands. Give --decimal comma or --decimal point.");
        }
        return new Numbers(likely.mark(), groups);
    }
}
