package io.geosieve.geo;

/** One polygon of a region, between two altitudes. */
record Shape(int region, BandedPolygon outline, double floor, double ceiling) {
    boolean isVolume() {
        return floor != Double.NEGATIVE_INFINITY || ceiling != Double.POSITIVE_INFINITY;
    }

    /** One branch for both bounds: among stacked volumes either alone is as likely as not, and is mispredicted. */
    @SuppressWarnings("ShortCircuitBoolean")
    boolean spans(double altitude) {
        return Double.isNaN(altitude) ? !isVolume() : floor <= altitude & altitude < ceiling;
    }
}
