package io.geosieve.format.points.row;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which column has which role, by its place among the names; {@link #NONE} for a role that is not read.
 *
 * @param lonSide the hemisphere of the longitude, where that and the latitude's have columns of their own
 * @param point a column that holds both coordinates, in place of {@code lon} and {@code lat}
 * @param lonPart where the point is a pair of numbers, the place of its longitude: 0 or 1
 * @param clock the time of day, where {@code time} has only the date: one column, or those of hour, minute and second
 * @param altitude may be the {@code point} column, for its third coordinate
 */
public record Columns(
        List<String> names,
        int lon,
        int lat,
        int lonSide,
        int latSide,
        int point,
        int lonPart,
        int time,
        List<Integer> clock,
        int altitude,
        List<Integer> values,
        List<Integer> fields) {
    public static final int NONE = -1;

    public boolean hasPosition() {
        return lon != NONE || point != NONE;
    }

    /** Whether a coordinate or the time is spread over two columns. */
    public boolean isSpread() {
        return lonSide != NONE || !clock.isEmpty();
    }

    /** The columns that are read, in ascending order. Where records are only counted, the first is read. */
    public int[] used() {
        int[] used = IntStream.concat(
                        IntStream.of(lon, lat, lonSide, latSide, point, time, altitude),
                        Stream.of(clock, values, fields).flatMap(List::stream).mapToInt(i -> i))
                .filter(column -> column != NONE)
                .distinct()
                .sorted()
                .toArray();
        return used.length == 0 && !names.isEmpty() ? new int[] {0} : used;
    }

    /** Of the first so many columns alone, with the roles of the others left out. */
    public Columns first(int count) {
        UnaryOperator<List<Integer>> kept =
                columns -> columns.stream().filter(column -> column < count).toList();
        return new Columns(
                names.subList(0, count),
                lon,
                lat,
                lonSide,
                latSide,
                point,
                lonPart,
                time < count ? time : NONE,
                kept.apply(clock),
                altitude,
                kept.apply(values),
                kept.apply(fields));
    }
}
