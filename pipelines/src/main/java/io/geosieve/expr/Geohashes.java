package io.geosieve.expr;

import ch.hsr.geohash.GeoHash;
import io.geosieve.data.Series;
import io.geosieve.geo.Geohash;
import io.geosieve.geometry.Ellipsoid;

/** The geohashes of points. Traffic returns to the same cells, so their names are remembered. */
final class Geohashes implements Kernel {
    private static final int CACHE_BITS = 17;

    private final long[] cells = new long[1 << CACHE_BITS];
    private final String[] names = new String[1 << CACHE_BITS];

    @Override
    public void apply(Series[] in, Series out, int rows) {
        for (int row = 0; row < rows; row++) {
            boolean ofValue = in[0].isGeometry(row);
            double lon = ofValue ? in[0].geometry(row).lon() : in[0].number(row);
            double lat = ofValue ? in[0].geometry(row).lat() : in[1].number(row);
            if (Ellipsoid.isPosition(lon, lat)) {
                out.setText(row, name(lon, lat, (int) in[in.length - 1].integer(row)));
            } else {
                out.setNull(row);
            }
        }
    }

    private String name(double lon, double lat, int length) {
        long cell = Geohash.cell(lon, lat, length);
        int slot = (int) ((cell * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CACHE_BITS));
        if (names[slot] == null || cells[slot] != cell) {
            cells[slot] = cell;
            names[slot] = GeoHash.geoHashStringWithCharacterPrecision(lat, lon, length);
        }
        return names[slot];
    }
}
