package io.geosieve.track;

import io.geosieve.data.Column;
import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What following tracks takes from each record, and by which rules. It is sent to every member with the job.
 *
 * @param layer null without regions
 * @param levels whether the regions have floors or ceilings, so that a record needs an altitude
 * @param altitude the column that may hold an altitude, where a record needs none
 * @param others the columns that events repeat
 *
 */
public record TrackPlan(
        TrackRules rules,
        @Nullable String layer,
        boolean oneRegion,
        boolean levels,
        Field entity,
        @Nullable Field altitude,
        List<Field> others,

        ZoneId zone)
        implements Serializable {
    private static final List<String> EVENT_COLUMNS =
            List.of("entity", "time", "event", "region", "cause", "lon", "lat");

    public boolean isSynopsis() {
        return rules.synopsis() != null;
    }

    public boolean hasAltitude() {
        return levels || altitude != null;
    }

    /** The columns of its rows. */
    public List<Column> columns() {
        List<Column> columns =
                new ArrayList<>(List.of(column("entity", entity.type()), column("time", ValueType.TIME)));
        if (isSynopsis()) {
            Stream.of("lon", "lat", "altitude", "speed", "heading")
                    .filter(name -> hasAltitude() || !name.equals("altitude"))
                    .forEach(name -> columns.add(column(name, ValueType.NUMBER)));
            columns.add(column("labels", ValueType.TEXT));
            if (layer != null) {
                columns.add(column("regions", ValueType.TEXT));
            }
            return columns;
        }
        columns.addAll(List.of(
                column("event", ValueType.TEXT),
                new Column("region", Column.Type.REGION),
                column("cause", ValueType.TEXT),
                column("lon", ValueType.NUMBER),
                column("lat", ValueType.NUMBER)));
        others.forEach(other -> columns.add(column(nameOf(other), other.type())));
        return columns;
    }

    /** The name of another column in rows: its own, unless an event has one of that name. */
    public static String nameOf(Field other) {
        return (EVENT_COLUMNS.contains(other.name().toLowerCase(Locale.ROOT)) ? "fix_" : "") + other.name();
    }

    /** The same with fewer other columns. */
    public TrackPlan carrying(List<Field> fewer) {
        return new TrackPlan(rules, layer, oneRegion, levels, entity, altitude, fewer, zone);
    }

    private static Column column(String name, ValueType type) {
        return new Column(name, Column.Type.valueOf(type.name()));
    }
}
