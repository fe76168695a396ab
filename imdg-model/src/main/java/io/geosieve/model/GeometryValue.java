package io.geosieve.model;

import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A cell of the type GEOMETRY: 2D well-known binary, in WGS 84 longitude and latitude. Two are equal if they have the same
 * vertices in the same order. It prints as well-known text, so that a client needs no geometry library. Thread-safe.
 */
public final class GeometryValue implements Serializable, Comparable<GeometryValue> {
    private static final long serialVersionUID = 1;
    private static final List<String> TYPES = List.of(
            "POINT", "LINESTRING", "POLYGON", "MULTIPOINT", "MULTILINESTRING", "MULTIPOLYGON", "GEOMETRYCOLLECTION");
    private static final int POINT = 1;
    private static final int LINE = 2;
    private static final int POLYGON = 3;
    private static final int COLLECTION = 7;
    private static final int HEADER_BYTES = 5;

    private final byte[] wkb;
    private transient int hash;
    private transient volatile @Nullable Object prepared;

    /** The bytes are not copied, and must not change. */
    public GeometryValue(byte[] wkb) {
        this.wkb = wkb;
    }

    public static GeometryValue point(double lon, double lat) {
        // Adding zero makes 0 of -0, which has other bytes.
        return new GeometryValue(ByteBuffer.allocate(HEADER_BYTES + 2 * Double.BYTES)
                .put((byte) 0)
                .putInt(POINT)
                .putDouble(lon + 0.0)
                .putDouble(lat + 0.0)
                .array());
    }

    /** The exact text of a longitude or latitude, without an exponent. */
    public static String ordinate(double degrees) {
        String text = Double.toString(degrees + 0.0);
        if (text.indexOf('E') >= 0) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }

    /** Only to be read. */
    public byte[] wkb() {
        return wkb;
    }

    /** Whether it is one point, and not an empty one. */
    public boolean isPoint() {
        return !Double.isNaN(lon());
    }

    /** NaN unless it is a point. */
    public double lon() {
        return ofPoint(0);
    }

    /** NaN unless it is a point. */
    public double lat() {
        return ofPoint(1);
    }

    /** The form that computations use. It is made at the first call, and kept in this process for as long as the value. */
    public <T> T prepared(Class<T> type, Function<GeometryValue, T> prepare) {
        Object known = prepared;
        if (known == null) {
            known = prepare.apply(this);
            prepared = known;
        }
        return type.cast(known);
    }

    @Override
    public int compareTo(GeometryValue other) {
        return Arrays.compareUnsigned(wkb, other.wkb);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GeometryValue value && Arrays.equals(wkb, value.wkb);
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = Arrays.hashCode(wkb);
        }
        return hash;
    }

    /** Well-known text, spelled as PostGIS does. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        appendGeometry(ByteBuffer.wrap(wkb), true, text);
        return text.toString();
    }

    private double ofPoint(int axis) {
        ByteBuffer in = ByteBuffer.wrap(wkb);
        return readType(in) == POINT ? in.getDouble(HEADER_BYTES + axis * Double.BYTES) : Double.NaN;
    }

    private static int readType(ByteBuffer in) {
        return in.order(in.get() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .getInt();
    }

    private static void appendGeometry(ByteBuffer in, boolean named, StringBuilder text) {
        int type = readType(in);
        text.append(named ? TYPES.get(type - 1) : "");
        if (type == POINT && Double.isNaN(in.getDouble(in.position()))) {
            in.position(in.position() + 2 * Double.BYTES);
            appendParts(in, type, 0, named, text);
        } else {
            appendParts(in, type, type == POINT ? 1 : in.getInt(), named, text);
        }
    }

    private static void appendParts(ByteBuffer in, int type, int count, boolean named, StringBuilder text) {
        if (count == 0) {
            text.append(named ? " EMPTY" : "EMPTY");
            return;
        }
        for (int i = 0; i < count; i++) {
            text.append(i == 0 ? '(' : ',');
            switch (type) {
                case POINT, LINE ->
                    text.append(ordinate(in.getDouble())).append(' ').append(ordinate(in.getDouble()));
                case POLYGON -> appendParts(in, LINE, in.getInt(), false, text);
                default -> appendGeometry(in, type == COLLECTION, text);
            }
        }
        text.append(')');
    }
}
