package io.geosieve.sql;

import io.geosieve.data.Column;
import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.format.points.field.Excerpt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of types, and lists of columns that use them. */
public final class Types {
    private static final Map<String, ValueType> BY_NAME = new TreeMap<>();

    static {
        Map.of(
                        ValueType.INTEGER,
                        "BIGINT,INT,INTEGER,SMALLINT",
                        ValueType.NUMBER,
                        "DOUBLE,DOUBLE PRECISION,FLOAT,REAL",
                        ValueType.TEXT,
                        "VARCHAR,TEXT,STRING",
                        ValueType.BOOLEAN,
                        "BOOLEAN",
                        ValueType.TIME,
                        "TIMESTAMP",
                        ValueType.INTERVAL,
                        "INTERVAL",
                        ValueType.GEOMETRY,
                        "GEOMETRY")
                .forEach((type, names) -> Stream.of(names.split(",")).forEach(name -> BY_NAME.put(name, type)));
    }

    private static final Pattern COLUMN = Pattern.compile(
            "\\G\\s*+(\"(?:[^\"]++|\"\")++\"|[^\\s,\"]++)\\s*+([^,(]*+)(?:\\([\\d\\s,]*+\\))?+\\s*+(,|\\z)");

    private Types() {}

    static ValueType named(String name, Place at) {
        ValueType type = BY_NAME.get(name.strip().replaceAll("\\s++", " ").toUpperCase(Locale.ROOT));
        if (type == null) {
            throw at.error("there is no type " + Excerpt.of(name.strip()) + "."
                    + Nearest.hint(name.strip(), BY_NAME.keySet()));
        }
        return type;
    }

    /** As a message calls it. */
    static String noun(ValueType type) {
        return switch (type) {
            case INTEGER, NUMBER -> "a number";
            case TEXT -> "a text";
            case BOOLEAN -> "a condition";
            case TIME -> "a time";
            case INTERVAL -> "an interval";
            case GEOMETRY -> "a geometry";
            case ANY -> "an untyped value";
        };
    }

    /** As a statement writes it. ANY is the type of an untyped column. */
    public static String spelled(Column.Type type) {
        return switch (type) {
            case INTEGER -> "BIGINT";
            case NUMBER -> "DOUBLE";
            case TIME -> "TIMESTAMP";
            case BOOLEAN, INTERVAL, GEOMETRY, ANY -> type.name();
            default -> "VARCHAR";
        };
    }

    static Column column(String name, ValueType type) {
        return new Column(name, Column.Type.valueOf(type.name()));
    }

    /** Reads the option {@code columns}, such as {@code vid BIGINT, lon, "top speed" DOUBLE}. */
    static List<Field> declared(Options options) {
        String text = options.text("columns");
        Place at = options.place("columns");
        List<Field> fields = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        Matcher column = COLUMN.matcher(Objects.requireNonNullElse(text, ""));
        for (boolean more = text != null; more; more = !column.group(3).isEmpty()) {
            if (!column.find()) {
                throw at.error("columns is a list of names, each with an optional type, as in 'vid BIGINT, lon, lat'");
            }
            String name = column.group(1).startsWith("\"") ? Spelling.unquoted(column.group(1)) : column.group(1);
            if (!taken.add(name.toLowerCase(Locale.ROOT))) {
                throw at.error("columns has " + Excerpt.of(name) + " twice");
            }
            ValueType type = column.group(2).isBlank() ? ValueType.ANY : named(column.group(2), at);
            if (!type.isReadable()) {
                throw at.error("a column cannot be read as " + type + ". Declare " + Excerpt.of(name)
                        + " as VARCHAR, and CAST it in the query");
            }
            fields.add(new Field(name, type));
        }
        return fields;
    }

    static ValueType valueType(Column.Type type) {
        return type == Column.Type.REGION || type == Column.Type.GEOHASH
                ? ValueType.TEXT
                : ValueType.valueOf(type.name());
    }
}
