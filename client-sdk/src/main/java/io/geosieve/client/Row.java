package io.geosieve.client;

import io.geosieve.model.GeometryValue;
import io.geosieve.model.IntervalText;
import io.geosieve.model.Spelled;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result. Immutable. Column names ignore case.
 *
 * <p>Every getter throws {@link IllegalArgumentException} if there is no such column, or if it holds another type. Those
 * that return a primitive also throw it for NULL: ask {@link #isNull} first where that can be.
 */
public final class Row {
    private final List<String> columns;
    private final List<@Nullable Object> cells;
    private final @Nullable String position;

    Row(List<String> columns, List<@Nullable Object> cells) {
        this(columns, cells, null);
    }

    Row(List<String> columns, List<@Nullable Object> cells, @Nullable String position) {
        this.columns = columns;
        this.cells = cells;
        this.position = position;
    }

    /**
     * Its place among its query's rows, as a short text. {@link GeoSieve#subscribeAfter} goes on from there, so store it with
     * what you make of the row. It is no part of {@link #equals}.
     *
     * @throws IllegalStateException unless the row came from a subscription
     */
    public String position() {
        if (position == null) {
            throw new IllegalStateException("only the rows of a subscription have a position");
        }
        return position;
    }

    /** The names of the columns, in order. */
    public List<String> columns() {
        return columns;
    }

    /** A {@code String}, {@code Long}, {@code Double}, {@code Boolean}, {@code OffsetDateTime} or {@code Duration}, or null. A geometry is its well-known text. */
    public @Nullable Object get(String column) {
        return plain(cell(column));
    }

    /** Whether the column is NULL. */
    public boolean isNull(String column) {
        return get(column) == null;
    }

    /** A column of any type as text, or null. A code such as 1.10 in an untyped column is as its source spells it. */
    public @Nullable String string(String column) {
        Object cell = cell(column);
        if (cell instanceof Duration interval) {
            return IntervalText.of(interval);
        }
        return cell == null ? null : cell.toString();
    }

    /** A whole number. An estimated count need not be whole: use {@link #estimate} or {@link #number} for that. */
    public long integer(String column) {
        Number number = typed(column, Number.class, "a whole number");
        if (number instanceof Double real && real != (double) real.longValue()) {
            throw mismatch(column, "a whole number");
        }
        return number.longValue();
    }

    /** Any number. */
    public double number(String column) {
        return typed(column, Number.class, "a number").doubleValue();
    }

    /** A time with the offset of its stream's zone, or null. */
    public @Nullable OffsetDateTime time(String column) {
        return isNull(column) ? null : typed(column, OffsetDateTime.class, "a time");
    }

    /** An interval, or null. */
    public @Nullable Duration interval(String column) {
        return isNull(column) ? null : typed(column, Duration.class, "an interval");
    }

    /** A geometry as well-known binary in longitude and latitude, or null. {@link #string} gives its well-known text. */
    public byte @Nullable [] wkb(String column) {
        return cell(column) == null
                ? null
                : typed(column, GeometryValue.class, "a geometry").wkb().clone();
    }

    /** The aggregate {@code column} with {@code column_low} and {@code column_high}. Without a budget it is exact. */
    public Estimate estimate(String column) {
        double value = numberOr(column, Double.NaN);
        if (find(column + "_low") < 0 || find(column + "_high") < 0) {
            return new Estimate(value, value, value);
        }
        return new Estimate(
                value,
                numberOr(column + "_low", Double.NEGATIVE_INFINITY),
                numberOr(column + "_high", Double.POSITIVE_INFINITY));
    }

    /** A new map of the cells by column, in order. */
    public Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            map.put(columns.get(i), plain(cells.get(i)));
        }
        return map;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row && columns.equals(row.columns) && cells.equals(row.cells);
    }

    @Override
    public int hashCode() {
        return Objects.hash(columns, cells);
    }

    @Override
    public String toString() {
        return toMap().toString();
    }

    private @Nullable Object cell(String column) {
        int index = find(column);
        if (index < 0) {
            throw new IllegalArgumentException(
                    "no column \"" + column + "\". The columns are " + String.join(", ", columns));
        }
        return cells.get(index);
    }

    private static @Nullable Object plain(@Nullable Object cell) {
        if (cell instanceof Spelled spelled) {
            return spelled.quoted() ? spelled.toString() : spelled.value();
        }
        return cell instanceof GeometryValue ? cell.toString() : cell;
    }

    private double numberOr(String column, double missing) {
        return isNull(column) ? missing : number(column);
    }

    private int find(String column) {
        int index = columns.indexOf(column);
        for (int i = 0; index < 0 && i < columns.size(); i++) {
            index = columns.get(i).equalsIgnoreCase(column) ? i : -1;
        }
        return index;
    }

    private <T> T typed(String column, Class<T> type, String wanted) {
        Object cell = cell(column) instanceof Spelled spelled ? spelled.value() : cell(column);
        if (cell == null || !type.isInstance(cell)) {
            throw mismatch(column, wanted);
        }
        return type.cast(cell);
    }

    private IllegalArgumentException mismatch(String column, String wanted) {
        return new IllegalArgumentException("the column \"" + column + "\" is "
                + Objects.requireNonNullElse(get(column), "NULL") + ", which is not " + wanted);
    }
}
