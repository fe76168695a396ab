package io.geosieve.connector.history;

import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.format.points.ReadOptions;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a stream's history holds. Its columns are the record's id, its time, longitude and latitude, and then the fields.
 * An untyped field is kept as its text, so that a query reads it just as it would read the stream.
 *
 * @param id names its folder, its map and its job
 * @param read how records are read for it
 * @param placed whether the stream has coordinates
 * @param entity the column that tells whose record it is, or {@link #NONE}
 * @param indexes the further columns by which records can be looked up
 */
public record HistoryPlan(String id, String stream, ReadOptions read, boolean placed, int entity, List<Integer> indexes)
        implements Serializable {
    public static final int NONE = -1;
    public static final int ID = 0;
    public static final int TIME = 1;
    public static final int LON = 2;
    public static final int LAT = 3;
    public static final int FIRST_FIELD = 4;

    /** An id is the partition, and in these low bits the record's number in it. */
    static final int NUMBER_BITS = 47;

    private static final List<Field> ROLES = List.of(
            new Field("geosieve_id", ValueType.INTEGER),
            new Field("time", ValueType.TIME),
            new Field("lon", ValueType.NUMBER),
            new Field("lat", ValueType.NUMBER));

    public Field column(int column) {
        return column < FIRST_FIELD ? ROLES.get(column) : read.fields().get(column - FIRST_FIELD);
    }

    /** The field of this name, or {@link #NONE}. */
    public int columnOf(String name) {
        return IntStream.range(FIRST_FIELD, width())
                .filter(column -> column(column).name().equals(name))
                .findFirst()
                .orElse(NONE);
    }

    int width() {
        return FIRST_FIELD + read.fields().size();
    }

    int[] stored() {
        return IntStream.range(0, width())
                .filter(column -> placed || (column != LON && column != LAT))
                .toArray();
    }

    /** Each part has a file that is sorted by each of these. */
    List<Integer> orders() {
        return Stream.concat(Stream.of(entity), indexes.stream()).toList();
    }

    /** Room for records with all their columns. */
    public Records newRecords() {
        return new Records(width(), stored());
    }
}
