package io.geosieve.format.crs;

import io.geosieve.error.UsageException;
import io.geosieve.format.write.SafeText;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Converts coordinates of one system to WGS 84. Coordinates are always easting or longitude first, whatever axis order
 * the system's authority defines.
 *
 * <p>Not thread-safe: each thread takes a {@link #copy()}. WGS 84 itself never loads the projection library.
 */
public final class CrsProjection {
    private static final CrsProjection WGS_84 = new CrsProjection(null);
    private static final Set<String> NAMES_OF_WGS_84 = Set.of("EPSG:4326", "EPSG:4979");
    private static final Pattern LON_LAT = Pattern.compile("(?:.*[:/])?(?:CRS:?84H?|WGS[ _-]?(?:19)?84)");

    /** EPSG:2263, urn:ogc:def:crs:EPSG:6.6:2263, .../def/crs/EPSG/0/2263, .../epsg.xml#2263, or the number alone. */
    private static final Pattern CODE = Pattern.compile("(?:.*(EPSG|ESRI)(?:.*[^0-9.])?)?0*([0-9]{1,7})/?");

    private static final Set<String> WEB_MERCATOR_CODES = Set.of("900913", "102100", "102113", "3785");

    private final @Nullable Proj4Transform transform;

    private CrsProjection(@Nullable Proj4Transform transform) {
        this.transform = transform;
    }

    /**
     * The system with this code, such as {@code EPSG:2263}, also spelled as a URN or a URL.
     *
     * @throws UsageException if there is no such system, or it cannot be converted
     */
    public static CrsProjection of(String epsg) {
        String name = epsg.strip().toUpperCase(Locale.ROOT);
        if (LON_LAT.matcher(name).matches()) {
            return WGS_84;
        }
        Matcher matcher = CODE.matcher(name);
        if (!matcher.matches()) {
            throw new UsageException("\"" + SafeText.forTerminal(epsg)
                    + "\" is not the code of a coordinate system. Write it like EPSG:32618.");
        }
        String code = WEB_MERCATOR_CODES.contains(matcher.group(2))
                ? "EPSG:3857"
                : Objects.requireNonNullElse(matcher.group(1), "EPSG") + ":" + matcher.group(2);
        return NAMES_OF_WGS_84.contains(code) ? WGS_84 : using(Proj4Transform.ofCode(code));
    }

    /**
     * The system that well-known text describes, as in a Shapefile's .prj: by its authority code if it has one, else by
     * its parameters.
     *
     * @throws UsageException if the text is damaged, or the system cannot be converted
     */
    public static CrsProjection ofWkt(String wkt) {
        WktNode system = WktCrs.horizontal(WktNode.parse(wkt));
        Optional<String> code = WktCrs.code(system);
        if (code.isPresent()) {
            try {
                return of(code.get());
            } catch (UsageException newerThanOurRegistry) {
                return ofParameters(system);
            }
        }
        return ofParameters(system);
    }

    private static CrsProjection ofParameters(WktNode system) {
        return using(new Proj4Transform('"' + SafeText.forTerminal(system.name()) + '"', WktCrs.parameters(system)));
    }

    /** A conversion that changes nothing is skipped, since its rounding would move points off borders. */
    private static CrsProjection using(Proj4Transform transform) {
        return transform.changesNothing() ? WGS_84 : new CrsProjection(transform);
    }

    /**
     * Writes the longitude to {@code out[0]} and the latitude to {@code out[1]}.
     *
     * @return false if the position lies outside what the system can express; {@code out} then means nothing
     */
    public boolean toLonLat(double x, double y, double[] out) {
        out[0] = x;
        out[1] = y;
        return (transform == null || transform.apply(out)) && Math.abs(out[0]) <= 180 && Math.abs(out[1]) <= 90;
    }

    /** Whether coordinates are WGS 84 longitude and latitude already. */
    public boolean isLonLat() {
        return transform == null;
    }

    /** Whether coordinates are lengths on a map, not angles. */
    public boolean isProjected() {
        return transform != null && transform.isProjected();
    }

    /** A warning for users, if converted positions can be off by more than a few metres. */
    public Optional<String> caveat() {
        return transform == null ? Optional.empty() : transform.caveat();
    }

    /** The same conversion, for another thread. */
    public CrsProjection copy() {
        return transform == null ? this : new CrsProjection(transform.copy());
    }
}
