package io.geosieve.format.points.field;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads a point in well-known binary, as ISO and PostGIS write it. The contract is that of {@link WktPoint}. */
public final class WkbPoint {
    private static final int XY_BYTES = 21;
    private static final int HAS_Z = 0x80000000;
    private static final int HAS_SRID = 0x20000000;
    private static final int WGS_84 = 4326;

    private WkbPoint() {}

    public static boolean parse(byte[] bytes, boolean converted, double[] xyz) {
        if (bytes.length < XY_BYTES || (bytes[0] & ~1) != 0) {
            return false;
        }
        ByteBuffer in = ByteBuffer.wrap(bytes, 1, bytes.length - 1)
                .order(bytes[0] == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        int flags = in.getInt();
        int type = flags & 0xFFFF;
        boolean hasZ = (flags & HAS_Z) != 0 || type / 1000 % 2 == 1;
        int srid = (flags & HAS_SRID) == 0 ? WGS_84 : in.getInt();
        if (type % 1000 != 1 || (srid != WGS_84 && !converted) || in.remaining() < (hasZ ? 3 : 2) * Double.BYTES) {
            return false;
        }
        xyz[0] = in.getDouble();
        xyz[1] = in.getDouble();
        xyz[2] = hasZ ? in.getDouble() : Double.NaN;
        return true;
    }
}
