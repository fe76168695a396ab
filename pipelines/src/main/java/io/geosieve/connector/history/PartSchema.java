package io.geosieve.connector.history;

import io.geosieve.data.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** The columns of a history as its Parquet files name and type them. The last is the {@link IndexKey} that a file is sorted by. */
final class PartSchema {
    static final String KEY = "geosieve_key";

    private final MessageType message;
    private final List<ColumnDescriptor> descriptors;
    private final int[] stored;
    private final boolean placed;

    PartSchema(HistoryPlan plan) {
        stored = plan.stored();
        placed = plan.placed();
        Set<String> taken = new HashSet<>(Set.of(KEY));
        List<Type> types = new ArrayList<>();
        for (int column : stored) {
            // Filters of the library take a dot for a path.
            StringBuilder name = new StringBuilder(plan.column(column).name().replace('.', '_'));
            while (name.isEmpty() || !taken.add(name.toString().toLowerCase(Locale.ROOT))) {
                name.append('_');
            }
            types.add(type(name.toString(), plan.column(column).type(), column < HistoryPlan.FIRST_FIELD));
        }
        types.add(type(KEY, ValueType.INTEGER, true));
        message = new MessageType("record", types);
        descriptors = message.getColumns();
    }

    MessageType message() {
        return message;
    }

    boolean isPlaced() {
        return placed;
    }

    /** Where a column of the history stands in the file. The id, the time and any coordinates keep their numbers. */
    int place(int column) {
        return Arrays.binarySearch(stored, column);
    }

    int keyPlace() {
        return stored.length;
    }

    ColumnDescriptor descriptor(int place) {
        return descriptors.get(place);
    }

    private static Type type(String name, ValueType type, boolean required) {
        Type.Repetition repetition = required ? Type.Repetition.REQUIRED : Type.Repetition.OPTIONAL;
        return switch (type) {
            case INTEGER -> Types.primitive(PrimitiveTypeName.INT64, repetition).named(name);
            case NUMBER -> Types.primitive(PrimitiveTypeName.DOUBLE, repetition).named(name);
            case BOOLEAN ->
                Types.primitive(PrimitiveTypeName.BOOLEAN, repetition).named(name);
            case TIME ->
                Types.primitive(PrimitiveTypeName.INT64, repetition)
                        .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MILLIS))
                        .named(name);
            case INTERVAL, GEOMETRY ->
                throw new IllegalArgumentException("a stream has no column of this type: " + name);
            case TEXT, ANY ->
                Types.primitive(PrimitiveTypeName.BINARY, repetition)
                        .as(LogicalTypeAnnotation.stringType())
                        .named(name);
        };
    }
}
