package io.geosieve.format.crs;

import io.geosieve.error.UsageException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.proj4j.CRSFactory;
import org.locationtech.proj4j.CoordinateReferenceSystem;
import org.locationtech.proj4j.CoordinateTransform;
import org.locationtech.proj4j.CoordinateTransformFactory;
import org.locationtech.proj4j.Proj4jException;
import org.locationtech.proj4j.ProjCoordinate;
import org.locationtech.proj4j.io.Proj4FileReader;

/** The only class that touches proj4j, so that the library is loaded only for a file that needs it. */
final class Proj4Transform {
    private static final double WGS_84_RADIUS = 6_378_137;
    private static final double ROUND_TRIP_UNITS = 1000;

    private final String name;
    private final boolean isProjected;
    private final Map<String, String> parameters;
    private final CoordinateReferenceSystem source;
    private final CoordinateTransform transform;
    private final CoordinateTransform back;
    private final Envelope verified = new Envelope();
    private final ProjCoordinate from = new ProjCoordinate();
    private final ProjCoordinate to = new ProjCoordinate();

    /** Takes PROJ parameters without their plus sign; a flag has an empty value. */
    Proj4Transform(String name, Map<String, String> parameters) {
        this.name = name;
        this.isProjected = !"longlat".equals(parameters.get("proj"));
        this.parameters = parameters;
        CRSFactory systems = new CRSFactory();
        try {
            source = systems.createFromParameters(name, Proj4Gaps.arguments(name, parameters));
        } catch (Proj4jException | IllegalStateException | IllegalArgumentException e) {
            throw Proj4Gaps.unsupported(name);
        }
        CoordinateReferenceSystem target = systems.createFromParameters("WGS 84", "+proj=longlat +datum=WGS84");
        transform = new CoordinateTransformFactory().createTransform(source, target);
        back = new CoordinateTransformFactory().createTransform(target, source);
    }

    static Proj4Transform ofCode(String code) {
        String[] arguments = new Proj4FileReader().getParameters(code);
        if (arguments == null) {
            throw new UsageException("unknown coordinate system " + code + ". Give an EPSG code, like EPSG:32618.");
        }
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String argument : arguments) {
            String[] keyAndValue = argument.substring(1).split("=", 2);
            parameters.put(keyAndValue[0], keyAndValue.length > 1 ? keyAndValue[1] : "");
        }
        return new Proj4Transform(code, parameters);
    }

    Proj4Transform copy() {
        return new Proj4Transform(name, parameters);
    }

    boolean isProjected() {
        return isProjected;
    }

    /** True of NAD83, ETRS89 and their like, which lie within a metre or two of WGS 84 and have no shift to it. */
    boolean changesNothing() {
        boolean unshifted = parameters.getOrDefault("towgs84", "0").matches("[-0.,]*")
                && parameters.getOrDefault("datum", "WGS84").matches("WGS84|NAD83");
        return !isProjected() && unshifted && hasModernEllipsoid() && !parameters.containsKey("pm");
    }

    Optional<String> caveat() {
        if ("NAD27".equals(parameters.get("datum"))) {
            return Optional.of(name + " is on NAD27, which is shifted to WGS 84 by its mean for the contiguous United"
                    + " States: positions can be off by 10 m there, and by more elsewhere");
        }
        boolean known = Stream.of("towgs84", "datum", "nadgrids").anyMatch(parameters::containsKey);
        return known || hasModernEllipsoid()
                ? Optional.empty()
                : Optional.of("no shift is known from the datum of " + name
                        + " to WGS 84: positions can be off by hundreds of metres");
    }

    private boolean hasModernEllipsoid() {
        return source.getDatum().getEllipsoid().getA() == WGS_84_RADIUS;
    }

    /** Converts in place; false if that fails. */
    boolean apply(double[] position) {
        if (!Double.isFinite(position[0]) || !Double.isFinite(position[1])) {
            return false;
        }
        from.setValue(position[0], position[1]);
        try {
            transform.transform(from, to);
            if (isProjected && !verified.covers(position[0], position[1]) && !leadsBack(position[0], position[1])) {
                return false;
            }
        } catch (Proj4jException | IllegalStateException e) {
            return false;
        }
        position[0] = to.x;
        position[1] = to.y;
        return true;
    }

    /**
     * Far outside its area, a projection gives a plausible but meaningless position, which does not project back. Only
     * positions outside the box of those that did are tried, so this costs next to nothing.
     */
    private boolean leadsBack(double x, double y) {
        back.transform(to, from);
        boolean same = Math.hypot(from.x - x, from.y - y) <= ROUND_TRIP_UNITS;
        if (same) {
            verified.expandToInclude(x, y);
        }
        return same;
    }
}
