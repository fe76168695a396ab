package io.geosieve.format.points;

import io.geosieve.data.Field;
import io.geosieve.data.TimeUse;
import io.geosieve.error.UsageException;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How to read points. A column or convention that is null is detected.
 *
 * @param point a column of WKT points, in place of {@code lon} and {@code lat}
 * @param fields the columns that are read in types of their own
 * @param needsPosition without it, an input may lack coordinates; they are still checked where it plainly has them
 * @param guessesPosition false if no column is a coordinate, whatever its name
 * @param repeatedHour {@code earlier} or {@code later}: the pass of a repeated local time that nothing else settles
 * @param entity the column that tells objects apart, each of which may have its rows in an order of its own
 * @param degreeScale what coordinates that are too large for degrees have been multiplied by
 * @param columns the names for a file without a header; empty if it has one
 * @param validLow a value below this counts as missing
 * @param validHigh a value above this counts as missing
 */
public record ReadOptions(
        @Nullable String lon,
        @Nullable String lat,
        @Nullable String time,
        @Nullable String altitude,
        @Nullable String point,
        List<String> values,
        List<Field> fields,
        boolean needsPosition,
        boolean guessesPosition,
        boolean needsTime,
        boolean needsAltitude,
        @Nullable String timeFormat,
        ZoneId zone,
        TimeUse timeUse,
        @Nullable String repeatedHour,
        @Nullable String entity,
        @Nullable Double degreeScale,
        List<String> columns,
        @Nullable String crs,
        double validLow,
        double validHigh,
        @Nullable String separator,
        @Nullable String decimal,
        @Nullable String encoding)
        implements Serializable {

    /** Throws {@link UsageException} for options that fit no file. */
    public ReadOptions {
        values = List.copyOf(values);
        fields = List.copyOf(fields);
        columns = columns.stream().map(String::strip).toList();
        if (!(validLow <= validHigh)) {
            throw new UsageException("--valid-range must be LOW..HIGH, with the lower bound first.");
        }
        if (point != null && (lon != null || lat != null)) {
            throw new UsageException("Give either --point, or --lon and --lat.");
        }
        if (repeatedHour != null && !repeatedHour.matches("earlier|later")) {
            throw new UsageException("--repeated-hour must be earlier or later.");
        }
        if (degreeScale != null && (crs != null || !(degreeScale >= 1e4 && Double.isFinite(degreeScale)))) {
            throw new UsageException("--degree-scale must be 10000 or more, such as 1e7, and does not go with --crs.");
        }
        separator = named(separator);
        decimal = named(decimal);
        if (separator != null && !separator.matches("[\\p{Punct}\\t \\x01\\x1F&&[^\"]]")) {
            throw new UsageException("--separator must be one punctuation mark, tab or space.");
        }
        if (decimal != null && !decimal.matches("[.,]")) {
            throw new UsageException("--decimal must be point or comma.");
        }
    }

    private static @Nullable String named(@Nullable String mark) {
        if (mark == null) {
            return null;
        }
        return switch (mark.toLowerCase(Locale.ROOT)) {
            case "tab", "\\t" -> "\t";
            case "space" -> " ";
            case "comma" -> ",";
            case "semicolon" -> ";";
            case "pipe" -> "|";
            case "point" -> ".";
            default -> mark;
        };
    }

    public boolean hasValidRange() {
        return validLow > Double.NEGATIVE_INFINITY || validHigh < Double.POSITIVE_INFINITY;
    }

    public Builder toBuilder() {
        return builder()
                .lon(lon)
                .lat(lat)
                .time(time)
                .altitude(altitude)
                .point(point)
                .values(values)
                .fields(fields)
                .needsPosition(needsPosition)
                .guessesPosition(guessesPosition)
                .needsTime(needsTime)
                .needsAltitude(needsAltitude)
                .timeFormat(timeFormat)
                .zone(zone)
                .timeUse(timeUse)
                .repeatedHour(repeatedHour)
                .entity(entity)
                .degreeScale(degreeScale)
                .columns(columns)
                .crs(crs)
                .validRange(validLow, validHigh)
                .separator(separator)
                .decimal(decimal)
                .encoding(encoding);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Starts with everything detected, no values, and UTC. */
    public static final class Builder {
        private @Nullable String lon;
        private @Nullable String lat;
        private @Nullable String time;
        private @Nullable String altitude;
        private @Nullable String point;
        private List<String> values = List.of();
        private List<Field> fields = List.of();
        private boolean needsPosition = true;
        private boolean guessesPosition = true;
        private boolean needsTime;
        private boolean needsAltitude;
        private @Nullable String timeFormat;
        private ZoneId zone = ZoneOffset.UTC;
        private TimeUse timeUse = TimeUse.AS_WRITTEN;
        private @Nullable String repeatedHour;
        private @Nullable String entity;
        private @Nullable Double degreeScale;
        private List<String> columns = List.of();
        private @Nullable String crs;
        private double validLow = Double.NEGATIVE_INFINITY;
        private double validHigh = Double.POSITIVE_INFINITY;
        private @Nullable String separator;
        private @Nullable String decimal;
        private @Nullable String encoding;

        private Builder() {}

        public Builder lon(@Nullable String lon) {
            this.lon = lon;
            return this;
        }

        public Builder lat(@Nullable String lat) {
            this.lat = lat;
            return this;
        }

        public Builder time(@Nullable String time) {
            this.time = time;
            return this;
        }

        public Builder altitude(@Nullable String altitude) {
            this.altitude = altitude;
            return this;
        }

        public Builder point(@Nullable String point) {
            this.point = point;
            return this;
        }

        public Builder values(List<String> values) {
            this.values = values;
            return this;
        }

        public Builder fields(List<Field> fields) {
            this.fields = fields;
            return this;
        }

        public Builder needsPosition(boolean needsPosition) {
            this.needsPosition = needsPosition;
            return this;
        }

        public Builder guessesPosition(boolean guessesPosition) {
            this.guessesPosition = guessesPosition;
            return this;
        }

        public Builder needsTime(boolean needsTime) {
            this.needsTime = needsTime;
            return this;
        }

        public Builder needsAltitude(boolean needsAltitude) {
            this.needsAltitude = needsAltitude;
            return this;
        }

        public Builder timeFormat(@Nullable String timeFormat) {
            this.timeFormat = timeFormat;
            return this;
        }

        public Builder zone(ZoneId zone) {
            this.zone = zone;
            return this;
        }

        public Builder timeUse(TimeUse timeUse) {
            this.timeUse = timeUse;
            return this;
        }

        public Builder repeatedHour(@Nullable String repeatedHour) {
            this.repeatedHour = repeatedHour;
            return this;
        }

        public Builder entity(@Nullable String entity) {
            this.entity = entity;
            return this;
        }

        public Builder degreeScale(@Nullable Double degreeScale) {
            this.degreeScale = degreeScale;
            return this;
        }

        public Builder columns(List<String> columns) {
            this.columns = columns;
            return this;
        }

        public Builder crs(@Nullable String crs) {
            this.crs = crs;
            return this;
        }

        public Builder validRange(double low, double high) {
            validLow = low;
            validHigh = high;
            return this;
        }

        public Builder separator(@Nullable String separator) {
            this.separator = separator;
            return this;
        }

        public Builder decimal(@Nullable String decimal) {
            this.decimal = decimal;
            return this;
        }

        public Builder encoding(@Nullable String encoding) {
            this.encoding = encoding;
            return this;
        }

        public ReadOptions build() {
            return new ReadOptions(
                    lon,
                    lat,
                    time,
                    altitude,
                    point,
                    values,
                    fields,
                    needsPosition,
                    guessesPosition,
                    needsTime,
                    needsAltitude,
                    timeFormat,
                    zone,
                    timeUse,
                    repeatedHour,
                    entity,
                    degreeScale,
                    columns,
                    crs,
                    validLow,
                    validHigh,
                    separator,
                    decimal,
                    encoding);
        }
    }
}
