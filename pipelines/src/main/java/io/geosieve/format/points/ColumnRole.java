package io.geosieve.format.points;

import java.util.List;

/** What a column can be for, with its usual names in the order in which they are tried. */
enum ColumnRole {
    LON("--lon", "longitude", "lon lng long longitude longitud laengengrad längengrad 经度", "x easting east xcoord"),
    LAT("--lat", "latitude", "lat latitude latitud breitengrad 纬度", "y northing north ycoord"),
    TIME(
            "--time",
            "time",
            "time timestamp datetime ts uhrzeit hora heure",
            "date t epoch utc at zeit zeitstempel datum fecha 时间"),
    ALTITUDE("--altitude", "altitude", "altitude alt", "elevation ele elev height z");

    private final String flag;
    private final String noun;
    private final String usual;
    private final String other;

    ColumnRole(String flag, String noun, String usual, String other) {
        this.flag = flag;
        this.noun = noun;
        this.usual = usual;
        this.other = other;
    }

    String flag() {
        return flag;
    }

    String noun() {
        return noun;
    }

    List<String> usualNames() {
        return List.of(usual.split(" "));
    }

    /** Names that count only when no column has a usual one. */
    List<String> otherNames() {
        return List.of(other.split(" "));
    }
}
