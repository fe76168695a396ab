package io.geosieve.sql;

import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.rows.LogLimits;
import io.geosieve.connector.stream.PushSettings;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.format.points.EntityNames;
import io.geosieve.format.points.FixColumns;
import io.geosieve.format.points.Header;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.points.field.TimeStyle;
import io.geosieve.format.points.field.Times;
import io.geosieve.options.Quantities;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stream of points.
 *
 * @param source null for a file
 * @param file null for an endless stream
 * @param options the roles of the columns, and as its values those to which the valid range applies
 * @param declared the columns that the statement lists
 * @param header the names of all columns; none if any key of a JSON record is one
 * @param history null unless it has a retention
 * @param retention zero if it has none. It is no part of the history's plan, since it may change while queries read that
 * @param entityNames by which tracks find the entity, if the statement names none
 * @param found the columns of a command's input, once that is open
 */
public record StreamDefinition(
        String name,
        @Nullable StreamSource source,
        @Nullable Path file,
        ReadOptions options,
        @Nullable String entity,
        List<Field> declared,
        Header header,
        @Nullable HistoryPlan history,
        Duration retention,
        EntityNames entityNames,
        @Nullable FixColumns found)
        implements Definition {
    static final List<String> OPTIONS = List.of(
            "format",
            "columns",
            "lon",
            "lat",
            "point",
            "time",
            "altitude",
            "entity",
            "value",
            "valid_range",
            "time_format",
            "time_zone",
            "repeated_hour",
            "crs",
            "degree_scale",
            "separator",
            "decimal",
            "encoding",
            "lateness",
            "idle",
            "start",
            "retention",
            "index",
            "partitions",
            "log_retention",
            "log_size");

    StreamDefinition(
            String name,
            @Nullable StreamSource source,
            @Nullable Path file,
            ReadOptions options,
            @Nullable String entity,
            List<Field> declared,
            Header header,
            @Nullable HistoryPlan history,
            Duration retention) {
        this(name, source, file, options, entity, declared, header, history, retention, EntityNames.USUAL, null);
    }

    /** The points of a command, which opens its files itself. Any name is a column, which is looked for then. */
    public static StreamDefinition ofCommand(
            @Nullable StreamSource source, ReadOptions options, @Nullable String entity, @Nullable FixColumns found) {
        return new StreamDefinition(
                "points",
                source,
                null,
                options,
                entity,
                List.of(),
                new Header(List.of()),
                null,
                Duration.ZERO,
                EntityNames.USUAL,
                found);
    }

    /** Throws unless the stream has a position and a time. */
    FixColumns fixColumns() {
        ReadOptions located = options.toBuilder()
                .values(List.of())
                .needsPosition(true)
                .needsTime(true)
                .build();
        return found != null
                ? found
                : source == null
                        ? FixColumns.of(Objects.requireNonNull(file), located)
                        : new FixColumns(name, source.textFormat(located).columns());
    }

    /** Whether a command names the column as a value. It is then that column, even if a role has its name. */
    boolean isValue(String column) {
        return file == null
                && header.names().isEmpty()
                && source == null
                && options.values().contains(column);
    }

    /**
     * Checks the statement's options, and those of a file against its columns.
     *
     * @param id tells this stream from an earlier one of the same name
     * @param file holds what the statement names, if it names a file
     */
    public static StreamDefinition of(Statement.CreateStream statement, String id, @Nullable Path file) {
        Options with = statement.options();

        with.allowOnly("stream", OPTIONS);
        if (statement.file() != null || statement.kafka() != null) {
            Stream.of("partitions", "log_retention", "log_size")
                    .forEach(option -> with.refuse(option, "is for push streams, which are made without FROM"));
        }
        List<Field> declared = Types.declared(with);
        ReadOptions options = readOptions(with, declared);
        StreamSource source = statement.file() == null ? source(statement, id, options) : null;
        Header header;
        if (source == null) {
            with.choice("format", "csv", "json", "parquet");
            Stream.of("start", "idle", "lateness", "retention", "index")
                    .forEach(option -> with.refuse(
                            option, "is for Kafka and push streams. A file is read whole, and no row of it is late"));
            header = with.place().check(() -> Header.of(Objects.requireNonNull(file), options));
        } else {
            with.refuse("encoding", "is for files. The records of a stream are UTF-8");
            with.place().check(() -> source.textFormat(options));
            header = new Header(options.columns());
        }
        for (String option : List.of("entity", "altitude")) {
            String column = with.text(option);
            if (column != null
                    && !header.names().isEmpty()
                    && header.called(column).isEmpty()) {
                throw with.place(option)
                        .error("there is no column " + Excerpt.of(column) + "." + Nearest.hint(column, header.names()));
            }
        }
        StreamDefinition stream = new StreamDefinition(
                statement.name(),
                source,
                source == null ? file : null,
                options,
                with.text("entity"),
                declared,
                header,
                null,
                Duration.ZERO);
        return source == null
                ? stream
                : new StreamDefinition(
                        stream.name,
                        source,
                        null,
                        options,
                        stream.entity,
                        declared,
                        header,
                        Retention.of(stream, source, with),
                        Retention.length(with));
    }

    /** The same stream, with the log and the history of an earlier one of its name. */
    public static StreamDefinition of(
            Statement.CreateStream statement, String id, String lineage, @Nullable Path file) {
        return of(statement, statement.options().text("retention") == null ? id : lineage, file);
    }

    public boolean isPushed() {
        return source != null && source.kafka() == null && source.query() == null;
    }

    /** Whether its records are the rows of a named query. */
    public boolean isQuery() {
        return source != null && source.query() != null;
    }

    public StreamDefinition with(EntityNames names) {
        return new StreamDefinition(
                name, source, file, options, entity, declared, header, history, retention, names, found);
    }

    /** Throws, with the name of what needs it, unless the stream keeps a history. */
    HistoryPlan historyFor(String what, Place at) {
        if (history == null) {
            throw at.error(what + " needs a stream's history, and " + name
                    + " keeps none. Only a Kafka or push stream or a named query can, with the option retention");
        }
        return history;
    }

    @Override
    public List<Field> fields() {
        return header.names().stream()
                .map(column -> new Field(column, typeOf(column)))
                .toList();
    }

    /** The time column is a time unless it is declared as something else. */
    ValueType typeOf(String column) {
        return declared.stream()
                .filter(field -> field.type() != ValueType.ANY && field.name().equalsIgnoreCase(column))
                .map(Field::type)
                .findFirst()
                .orElse(column.equalsIgnoreCase("time") || is(column, options.time()) ? ValueType.TIME : ValueType.ANY);
    }

    /** Whether an option names this column. */
    boolean is(String column, @Nullable String option) {
        return option != null
                && (column.equalsIgnoreCase(option) || header.called(option).contains(column));
    }

    private static ReadOptions readOptions(Options with, List<Field> declared) {
        List<String> times = declared.stream()
                .filter(field -> field.type() == ValueType.TIME)
                .map(Field::name)
                .toList();
        String time = with.text("time") == null && times.size() == 1 ? times.get(0) : with.text("time");
        Quantities.Range range = with.read("valid_range", "..", Quantities::range);
        ZoneId zone = with.read("time_zone", "UTC", Quantities::zone);
        with.place("time_format").check(() -> new Times(TimeStyle.of(with.text("time_format"), zone)));
        Double degreeScale =
                with.text("degree_scale") == null ? null : with.read("degree_scale", "", Numbers.PLAIN::parse);
        List<String> values = with.read(
                "value",
                "",
                text -> Stream.of(text.split(","))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .toList());
        return with.place()
                .check(() -> ReadOptions.builder()
                        .lon(with.text("lon"))
                        .lat(with.text("lat"))
                        .point(with.text("point"))
                        .time(time)
                        .altitude(with.text("altitude"))
                        .values(values)
                        .needsPosition(false)
                        .needsTime(time != null)
                        .validRange(range.low(), range.high())
                        .timeFormat(with.text("time_format"))
                        .zone(zone)
                        .repeatedHour(with.text("repeated_hour"))
                        .entity(with.text("entity"))
                        .degreeScale(degreeScale)
                        .columns(declared.stream().map(Field::name).toList())
                        .crs(with.text("crs"))
                        .separator(with.text("separator"))
                        .decimal(with.text("decimal"))
                        .encoding(with.text("encoding"))
                        .build());
    }

    private static StreamSource source(Statement.CreateStream statement, String id, ReadOptions options) {
        Options with = statement.options();
        long start = with.read("start", "latest", text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "latest" -> StreamSource.LATEST;
            case "earliest" -> StreamSource.EARLIEST;
            default -> {
                long time = new Times(TimeStyle.of(null, options.zone())).parse(text);
                if (!Times.isTime(time)) {
                    throw new UsageException(
                            "the option start must be latest, earliest, or a time such as 2016-07-01 08:00:00");
                }
                yield time;
            }
        });
        StreamSource.Format format =
                StreamSource.Format.valueOf(with.choice("format", "json", "csv").toUpperCase(Locale.ROOT));
        return new StreamSource(
                id,
                statement.kafka(),
                format,
                with.read("lateness", "5s", Quantities::duration),
                with.read("idle", "10s", Quantities::duration),
                start,
                pushSettings(with),
                null);
    }

    private static PushSettings pushSettings(Options with) {
        PushSettings usual = PushSettings.USUAL;
        int partitions = with.read("partitions", Integer.toString(usual.partitions()), text -> {
            if (!text.matches("[1-9]\\d?") || Integer.parseInt(text) > PushSettings.MOST_PARTITIONS) {
                throw new UsageException(
                        "the option partitions must be a whole number from 1 to " + PushSettings.MOST_PARTITIONS);
            }
            return Integer.parseInt(text);
        });
        if (partitions > 1 && with.text("entity") == null) {
            with.refuse("partitions", "needs the option entity, since records are dealt out by it");
        }
        LogLimits limits = logLimits(with, new LogLimits(usual.logAge(), usual.logBytes()));
        return new PushSettings(partitions, limits.age(), limits.bytes());
    }

    /** Reads the options {@code log_retention} and {@code log_size}. */
    static LogLimits logLimits(Options with, LogLimits usual) {
        Duration age = with.read("log_retention", Quantities.spell(usual.age()), Quantities::duration);
        if (age.toSeconds() < 1) {
            with.refuse("log_retention", "must be at least 1s");
        }
        return new LogLimits(age, with.read("log_size", usual.bytes() + "B", Quantities::bytes));
    }
}
