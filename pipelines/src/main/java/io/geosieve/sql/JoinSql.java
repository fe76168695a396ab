package io.geosieve.sql;

import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.regions.LongEdges;
import io.geosieve.format.regions.RegionOptions;
import io.geosieve.format.write.CellText;
import io.geosieve.options.Quantities;
import io.geosieve.stats.Budget;
import io.geosieve.stats.Sampling;
import io.geosieve.window.Windows;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SQL side of {@code geosieve join}: its {@code --explain}. */
public final class JoinSql {

    private static final Pattern PLAIN_NAME = Pattern.compile("count|sum|avg|region");

    private JoinSql() {}

    /** Statements that give the same rows as the query. */
    public static String explain(
            JoinQuery query,
            Path regions,
            RegionOptions layer,
            Path points,
            ReadOptions read,
            @Nullable String entity,
            boolean oneRegion) {
        Map<String, @Nullable Object> ofLayer = new LinkedHashMap<>();
        ofLayer.put("id", layer.id());
        ofLayer.put("floor", layer.floor());
        ofLayer.put("ceiling", layer.ceiling());
        ofLayer.put("level_scale", layer.levelScale() == 1 ? null : layer.levelScale());
        ofLayer.put("one_region", oneRegion ? true : null);
        ofLayer.put("cross_antimeridian", layer.longEdges() == LongEdges.SHORT_WAY ? true : null);
        ofLayer.put("straight_edges", layer.longEdges() == LongEdges.STRAIGHT ? true : null);
        ofLayer.put("regions_crs", layer.crs());
        return "CREATE LAYER regions FROM " + Spelling.literal(regions.toString()) + with(ofLayer) + ";\n"
                + "CREATE STREAM points FROM " + Spelling.literal(points.toString()) + with(options(read, entity))
                + ";\n" + select(query, query.where()) + ";\n";
    }

    private static Map<String, @Nullable Object> options(ReadOptions read, @Nullable String entity) {
        Map<String, @Nullable Object> options = new LinkedHashMap<>();
        options.put(
                "columns",
                read.columns().isEmpty()
                        ? null
                        : read.columns().stream()
                                .map(name -> name.matches("\\w+") ? name : Spelling.quoted(name))
                                .collect(Collectors.joining(", ")));
        options.put("lon", read.lon());
        options.put("lat", read.lat());
        options.put("point", read.point());
        options.put("time", read.time());
        options.put("altitude", read.altitude());
        options.put("entity", entity);
        options.put(
                "valid_range", read.hasValidRange() ? bound(read.validLow()) + ".." + bound(read.validHigh()) : null);
        options.put("time_format", read.timeFormat());
        options.put(
                "time_zone",
                read.zone().normalized().equals(ZoneOffset.UTC)
                        ? null
                        : read.zone().getId());
        options.put("repeated_hour", read.repeatedHour());
        options.put("crs", read.crs());
        options.put("degree_scale", read.degreeScale() == null ? null : bound(read.degreeScale()));
        options.put("separator", "\t".equals(read.separator()) ? "tab" : read.separator());
        options.put("decimal", read.decimal());
        options.put("encoding", read.encoding());
        return options;
    }

    private static String bound(double value) {
        return Double.isInfinite(value)
                ? ""
                : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    private static String with(Map<String, @Nullable Object> options) {
        StringJoiner list = new StringJoiner(", ", " WITH (", ")").setEmptyValue("");
        options.entrySet().stream()
                .filter(option -> option.getValue() != null)
                .forEach(option -> list.add(option.getKey() + " = " + Spelling.literal(option.getValue())));
        return list.toString();
    }

    private static String select(JoinQuery query, @Nullable String where) {
        boolean total = query.grouping() == Grouping.TOTAL;
        Windows windows = query.windows();
        StringBuilder sql =
                new StringBuilder("SELECT " + (total ? "'total'" : "REGION_ID(r)") + " AS region, COUNT(*) AS count");
        for (String value : query.values()) {
            for (String function : List.of("sum", "avg")) {
                sql.append(", " + function.toUpperCase(Locale.ROOT) + "(" + CommandQuery.POINTS + "."
                        + Spelling.quoted(value) + ") AS " + name(function + query.suffix(value)));
            }
        }
        sql.append("\nFROM points " + CommandQuery.POINTS
                + (windows == null ? "" : " [WINDOW " + interval(windows.size(), windows) + "]"));
        sql.append((total ? " SEMI" : query.grouping() == Grouping.ALL_REGIONS ? " RIGHT" : "")
                + " JOIN regions r ON ST_Covers(r, " + CommandQuery.POINTS + ")");
        sql.append(where == null ? "" : "\nWHERE " + qualified(where));
        sql.append(total ? "" : "\nGROUP BY REGION_ID(r)");
        if (query.top() != null) {
            sql.append("\nORDER BY "
                    + name(
                            query.values().isEmpty()
                                    ? "count"
                                    : "avg" + query.suffix(query.values().get(0))) + " DESC LIMIT " + query.top());
        }
        sql.append(windows == null || windows.tumbles() ? "" : "\nEMIT EVERY " + interval(windows.every(), windows));
        return sql.append(query.sampling() == null ? "" : "\n" + budget(query.sampling()))
                .toString();
    }

    private static String name(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : Spelling.quoted(name);
    }

    /** Puts the stream's alias before each column, since a region may have a property of the same name. */
    private static String qualified(String condition) {
        StringBuilder text = new StringBuilder(condition);
        Syntax syntax = Statements.condition(condition);
        Set<Syntax> units = syntax.all()
                .flatMap(part ->
                        part instanceof Syntax.Apply apply && apply.function().equals("DATE_TRUNC")
                                ? apply.arguments().stream().limit(1)
                                : Stream.empty())
                .collect(Collectors.toSet());
        syntax.all()
                .filter(part -> part instanceof Syntax.Name name
                        && !name.path().get(0).equalsIgnoreCase(CommandQuery.POINTS)
                        && !units.contains(part))
                .map(part -> condition.offsetByCodePoints(0, part.at().offset()))
                .distinct()
                .sorted(Comparator.reverseOrder())
                .forEach(at -> text.insert(at, CommandQuery.POINTS + "."));
        // A comment at its end must not swallow what follows.
        return condition.contains("--") ? text + "\n" : text.toString();
    }

    private static String interval(long millis, Windows windows) {
        double weeks = (double) millis / Duration.ofDays(7).toMillis();
        if (windows.fromMonday() && 1000 * weeks == Math.rint(1000 * weeks)) {
            return "INTERVAL '" + CellText.of(weeks) + "' WEEK";
        }
        return interval(millis);
    }

    private static String interval(long millis) {
        String spelled = Quantities.spell(Duration.ofMillis(millis));
        String unit = switch (spelled.replaceAll("\\d", "")) {
            case "d" -> "DAY";
            case "h" -> "HOUR";
            case "m" -> "MINUTE";
            case "s" -> "SECOND";
            default -> "MILLISECOND";
        };
        return "INTERVAL '" + spelled.replaceAll("\\D", "") + "' " + unit;
    }

    private static String budget(Sampling sampling) {
        StringBuilder sql = new StringBuilder();
        if (sampling.budget() instanceof Budget.Fraction fraction) {
            sql.append("FRACTION " + Quantities.percent(fraction.share()));
        }
        sampling.accuracy()
                .ifPresent(accuracy -> sql.append("ERROR WITHIN "
                        + (accuracy.relative() ? Quantities.percent(accuracy.error()) : bound(accuracy.error()))));
        sampling.latency()
                .ifPresent(latency ->
                        sql.append("LATENCY WITHIN " + interval(latency.lag().toMillis())));
        sql.append(" AT CONFIDENCE " + Quantities.percent(sampling.confidence()) + " USING "
                + sampling.sampler().name().toLowerCase(Locale.ROOT));
        sampling.latency()
                .map(Budget.Latency::pid)
                .ifPresent(pid -> sql.append(
                        " USING pid(" + pid.proportional() + ", " + pid.integral() + ", " + pid.derivative() + ")"));
        return sql + " SEED " + sampling.seed();
    }
}
