package io.geosieve.format.points.parquet;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.field.EpochUnit;
import io.geosieve.format.points.field.FieldDecoder;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.points.field.Times;
import io.geosieve.format.points.field.WkbPoint;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.BsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** One column of one block. Numbers and times that it cannot give are marked as {@link Numbers} and {@link Times} do. */
sealed interface Vector {
    long NULL = Times.MISSING;

    double number(int row, Numbers numbers);

    long time(int row, Times times);

    String text(int row);

    /** Stores the value in the decoder's type, and returns whether it has one. */
    default boolean decode(int row, FieldDecoder decoder, Series out, int into) {
        return decoder.decode(text(row), out, into);
    }

    /** Takes the column's next values. */
    static Vector read(ColumnReader column, int rows) {
        PrimitiveType type = column.getDescriptor().getPrimitiveType();
        PrimitiveTypeName stored = type.getPrimitiveTypeName();
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof Float16LogicalTypeAnnotation) {
            throw new IllegalArgumentException(
                    "column " + type.getName() + " has 16-bit floats, which are not supported");
        }
        boolean wide = stored == PrimitiveTypeName.BINARY || stored == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
        boolean whole = meaning instanceof DecimalLogicalTypeAnnotation digits && digits.getScale() == 0;
        if (whole && wide) {
            // As text, since they are often ids, of which a double would lose digits.
            return spelled(column, rows, value -> new BigInteger(value.getBytes()).toString());
        }
        if (meaning instanceof UUIDLogicalTypeAnnotation) {
            return spelled(column, rows, type.stringifier()::stringify);
        }
        if (meaning instanceof IntervalLogicalTypeAnnotation) {
            return spelled(column, rows, Vector::interval);
        }
        if (meaning instanceof BsonLogicalTypeAnnotation) {
            return spelled(column, rows, value -> HexFormat.of().formatHex(value.getBytes()));
        }
        if ((meaning instanceof DecimalLogicalTypeAnnotation && !whole)
                || stored == PrimitiveTypeName.DOUBLE
                || stored == PrimitiveTypeName.FLOAT) {
            return reals(
                    column,
                    rows,
                    stored,
                    meaning instanceof DecimalLogicalTypeAnnotation decimal ? decimal.getScale() : 0);
        }
        if (wide) {
            byte[][] texts = new byte[rows][];
            for (int row = 0; row < rows; row++, column.consume()) {
                texts[row] = isNull(column) ? new byte[0] : column.getBinary().getBytes();
            }
            return new Texts(texts, true);
        }
        boolean unsigned = meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
        long[] values = new long[rows];
        for (int row = 0; row < rows; row++, column.consume()) {
            values[row] = isNull(column) ? NULL : whole(column, stored, unsigned);
        }
        if (meaning instanceof TimestampLogicalTypeAnnotation timestamp) {
            EpochUnit unit = unitOf(timestamp.getUnit());
            Arrays.setAll(values, row -> values[row] == NULL ? NULL : unit.toMillis(values[row]));
            return new Timestamps(values, !timestamp.isAdjustedToUTC());
        }
        if (meaning instanceof TimeLogicalTypeAnnotation clock) {
            return clocks(values, unitOf(clock.getUnit()));
        }
        if (meaning instanceof DateLogicalTypeAnnotation) {
            return dates(values);
        }
        if (stored == PrimitiveTypeName.BOOLEAN) {
            return new Booleans(new Integers(values, false));
        }
        return stored == PrimitiveTypeName.INT96 ? new Timestamps(values, false) : new Integers(values, unsigned);
    }

    private static EpochUnit unitOf(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> EpochUnit.MILLISECONDS;
            case MICROS -> EpochUnit.MICROSECONDS;
            case NANOS -> EpochUnit.NANOSECONDS;
        };
    }

    /** As text, since a timestamp would claim a time of day. */
    private static Vector dates(long[] days) {
        byte[][] texts = new byte[days.length][];
        for (int row = 0; row < days.length; row++) {
            texts[row] = row > 0 && days[row] == days[row - 1]
                    ? texts[row - 1]
                    : (days[row] == NULL ? "" : LocalDate.ofEpochDay(days[row]).toString())
                            .getBytes(StandardCharsets.US_ASCII);
        }
        return new Texts(texts, false);
    }

    /** As text, since a count from midnight would pass for one from 1970. */
    private static Vector clocks(long[] counts, EpochUnit unit) {
        byte[][] texts = new byte[counts.length][];
        Arrays.setAll(
                texts,
                row -> counts[row] == NULL
                        ? new byte[0]
                        : LocalTime.MIDNIGHT
                                .plus(Duration.ofMillis(unit.toMillis(counts[row])))
                                .format(DateTimeFormatter.ISO_LOCAL_TIME)
                                .getBytes(StandardCharsets.US_ASCII));
        return new Texts(texts, false);
    }

    private static Vector spelled(ColumnReader column, int rows, Function<Binary, String> spelling) {
        byte[][] texts = new byte[rows][];
        for (int row = 0; row < rows; row++, column.consume()) {
            texts[row] = isNull(column)
                    ? new byte[0]
                    : spelling.apply(column.getBinary()).getBytes(StandardCharsets.US_ASCII);
        }
        return new Texts(texts, false);
    }

    /** Months, days and milliseconds, as ISO 8601 writes a duration. */
    private static String interval(Binary value) {
        ByteBuffer parts = ByteBuffer.wrap(value.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
        return Period.of(0, parts.getInt(), parts.getInt())
                + Duration.ofMillis(Integer.toUnsignedLong(parts.getInt()))
                        .toString()
                        .substring(1);
    }

    private static boolean isNull(ColumnReader column) {
        return column.getCurrentDefinitionLevel() < column.getDescriptor().getMaxDefinitionLevel();
    }

    private static Vector reals(ColumnReader column, int rows, PrimitiveTypeName stored, int scale) {
        double[] values = new double[rows];
        for (int row = 0; row < rows; row++, column.consume()) {
            values[row] = isNull(column)
                    ? Double.NaN
                    : switch (stored) {
                        case DOUBLE -> column.getDouble();
                        case FLOAT -> (double) column.getFloat();
                        case INT32, INT64 ->
                            BigDecimal.valueOf(whole(column, stored, false), scale)
                                    .doubleValue();
                        default ->
                            new BigDecimal(new BigInteger(column.getBinary().getBytes()), scale).doubleValue();
                    };
        }
        return new Reals(values);
    }

    private static long whole(ColumnReader column, PrimitiveTypeName stored, boolean unsigned) {
        return switch (stored) {
            case INT64 -> column.getLong();
            case INT32 -> unsigned ? Integer.toUnsignedLong(column.getInteger()) : column.getInteger();
            case BOOLEAN -> column.getBoolean() ? 1 : 0;
            default -> {
                // Hive's timestamp: nanoseconds of the day, then the Julian day.
                ByteBuffer bytes =
                        ByteBuffer.wrap(column.getBinary().getBytes()).order(ByteOrder.LITTLE_ENDIAN);
                yield bytes.getLong() / 1_000_000 + TimeUnit.DAYS.toMillis(bytes.getInt() - 2_440_588L);
            }
        };
    }

    /** True is 1 as a number. */
    record Booleans(Integers bits) implements Vector {
        @Override
        public double number(int row, Numbers numbers) {
            return bits.number(row, numbers);
        }

        @Override
        public long time(int row, Times times) {
            return bits.time(row, times);
        }

        @Override
        public String text(int row) {
            return bits.values()[row] == NULL ? "" : Boolean.toString(bits.values()[row] == 1);
        }

        @Override
        public boolean decode(int row, FieldDecoder decoder, Series out, int into) {
            return decoder.style().type().isNumeric()
                    ? bits.decode(row, decoder, out, into)
                    : decoder.decode(text(row), out, into);
        }
    }

    record Reals(double[] values) implements Vector {
        @Override
        public boolean decode(int row, FieldDecoder decoder, Series out, int into) {
            return switch (decoder.style().type()) {
                case NUMBER, ANY -> FieldDecoder.number(number(row, Numbers.PLAIN), out, into);
                case INTEGER -> FieldDecoder.whole(values[row], out, into);
                case TIME -> FieldDecoder.time(time(row, decoder.times()), out, into);
                default -> decoder.decode(text(row), out, into);
            };
        }

        @Override
        public double number(int row, Numbers numbers) {
            return Double.isInfinite(values[row]) ? Numbers.UNREADABLE : values[row];
        }

        @Override
        public long time(int row, Times times) {
            return times.fractional(values[row]);
        }

        /** Whole numbers have only digits, since pandas stores integer ids as doubles when one is missing. */
        @Override
        public String text(int row) {
            double value = values[row];
            return Double.isNaN(value)
                    ? ""
                    : Numbers.isWhole(value) ? Long.toString((long) value) : Double.toString(value);
        }
    }

    record Integers(long[] values, boolean unsigned) implements Vector {
        @Override
        public boolean decode(int row, FieldDecoder decoder, Series out, int into) {
            ValueType type = decoder.style().type();
            if (values[row] == NULL || (unsigned && values[row] < 0) || !(type.isNumeric() || type == ValueType.ANY)) {
                return decoder.decode(text(row), out, into);
            }
            out.setInteger(into, values[row]);
            return true;
        }

        @Override
        public double number(int row, Numbers numbers) {
            return values[row] == NULL ? Double.NaN : (double) values[row] + (unsigned && values[row] < 0 ? 0x1p64 : 0);
        }

        @Override
        public long time(int row, Times times) {
            if (values[row] == NULL) {
                return Times.MISSING;
            }
            return times.hasPattern() ? times.parse(text(row)) : times.count(values[row]);
        }

        @Override
        public String text(int row) {
            return values[row] == NULL
                    ? ""
                    : unsigned ? Long.toUnsignedString(values[row]) : Long.toString(values[row]);
        }
    }

    /** Milliseconds since 1970, on the clock of the user's zone if they are {@code local}. */
    record Timestamps(long[] values, boolean local) implements Vector {
        @Override
        public boolean decode(int row, FieldDecoder decoder, Series out, int into) {
            return decoder.style().type() == ValueType.TIME
                    ? FieldDecoder.time(time(row, decoder.times()), out, into)
                    : decoder.decode(text(row), out, into);
        }

        @Override
        public double number(int row, Numbers numbers) {
            return values[row] == NULL ? Double.NaN : Numbers.UNREADABLE;
        }

        @Override
        public long time(int row, Times times) {
            long time = values[row] == NULL ? Times.MISSING : Times.checked(values[row]);
            return local && Times.isTime(time) ? Times.checked(times.clock().toInstant(time)) : time;
        }

        @Override
        public String text(int row) {
            String text =
                    values[row] == NULL ? "" : Instant.ofEpochMilli(values[row]).toString();
            return local ? text.replace("Z", "") : text;
        }
    }

    /** One text for all rows, which has no more of a type than a field of CSV. */
    record Constant(String value) implements Vector {
        @Override
        public double number(int row, Numbers numbers) {
            return numbers.parse(value);
        }

        @Override
        public long time(int row, Times times) {
            return times.parse(value);
        }

        @Override
        public String text(int row) {
            return value;
        }
    }

    /** With {@code strings} the file has them as such; else they stand for values of another type. */
    record Texts(byte[][] values, boolean strings) implements Vector {
        @Override
        public boolean decode(int row, FieldDecoder decoder, Series out, int into) {
            byte[] bytes = values[row];
            if (isWkb(bytes)) {
                return decoder.decode(text(row), out, into);
            }
            return strings
                    ? decoder.decodeString(bytes, 0, bytes.length, out, into)
                    : decoder.decode(bytes, 0, bytes.length, out, into);
        }

        /** Well-known binary begins with its byte order, 0 or 1, and no text does. */
        private static boolean isWkb(byte[] bytes) {
            return bytes.length > 0 && (bytes[0] & ~1) == 0;
        }

        @Override
        public double number(int row, Numbers numbers) {
            return numbers.parse(values[row], 0, values[row].length);
        }

        @Override
        public long time(int row, Times times) {
            return times.parse(values[row], 0, values[row].length);
        }

        @Override
        public String text(int row) {
            double[] xyz = new double[3];
            if (WkbPoint.parse(values[row], true, xyz)) {
                return "POINT (" + xyz[0] + " " + xyz[1] + ")";
            }
            return isWkb(values[row])
                    ? HexFormat.of().formatHex(values[row])
                    : Lines.text(values[row], 0, values[row].length);
        }
    }
}
