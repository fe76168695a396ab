package io.geosieve.format.crs;

import io.geosieve.error.UsageException;
import io.geosieve.format.write.SafeText;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Translates a coordinate system from WKT 1, as GDAL and ESRI write it, into PROJ parameters. Whatever it does not know
 * for certain it refuses, since a guess would put regions in the wrong place.
 */
final class WktCrs {
    private static final Map<String, String> METHODS = table("""
            tmerc: transversemercator gausskruger
            lcc: lambertconformalconic lambertconformalconic1sp lambertconformalconic2sp
            aea: albers albersconicequalarea
            merc: mercator mercator1sp mercator2sp
            laea: lambertazimuthalequalarea
            sterea: doublestereographic obliquestereographic
            stere: stereographic polarstereographic stereographicnorthpole stereographicsouthpole
            omerc: hotineobliquemercatorazimuthcenter hotineobliquemercatorazimuthnaturalorigin hotineobliquemercator
            omerc: rectifiedskeworthomorphicnaturalorigin rectifiedskeworthomorphiccenter
            cass: cassini cassinisoldner
            cea: cylindricalequalarea
            nzmg: newzealandmapgrid
            krovak: krovak
            """);
    private static final Map<String, String> PARAMETERS = table("""
            x_0: falseeasting
            y_0: falsenorthing
            lon_0: centralmeridian longitudeofcenter longitudeoforigin
            lat_0: latitudeoforigin latitudeofcenter
            lat_1: standardparallel1
            lat_2: standardparallel2
            k_0: scalefactor
            alpha: azimuth
            gamma: rectifiedgridangle xyplanerotation
            unused: pseudostandardparallel1 xscale yscale
            """);
    private static final Pattern WEB_MERCATOR =
            Pattern.compile(".*(pseudomercator|webmercator|popularvisualisation|googlemaps).*");
    private static final double SAME_ANGLE = 1e-9;

    private WktCrs() {}

    /** The horizontal part of a system, without its heights. */
    static WktNode horizontal(WktNode system) {
        boolean compound =
                system.keyword().equals("COMPD_CS") || system.keyword().equals("COMPOUNDCRS");
        return compound && !system.children().isEmpty() ? system.children().get(0) : system;
    }

    /** The code that the text gives for the whole system. */
    static Optional<String> code(WktNode system) {
        if (system.keyword().startsWith("PROJ")
                && WEB_MERCATOR.matcher(WktNode.plain(system.name())).matches()) {
            return Optional.of("EPSG:3857");
        }
        return system.find("AUTHORITY", "ID")
                .map(id -> String.join(":", id.values().stream().limit(2).toList()));
    }

    static Map<String, String> parameters(WktNode system) {
        boolean projected = system.keyword().equals("PROJCS");
        if (!projected && !system.keyword().equals("GEOGCS")) {
            throw unsupported(system, "its kind, " + system.keyword());
        }
        WktNode geographic = projected ? system.get("GEOGCS") : system;
        Map<String, String> parameters = new LinkedHashMap<>();
        double degreesPerUnit = Math.toDegrees(geographic.get("UNIT").number(1));
        degreesPerUnit = Math.abs(degreesPerUnit - 1) < 1e-6 ? 1 : degreesPerUnit;
        if (projected) {
            addProjection(system, degreesPerUnit, parameters);
        } else if (degreesPerUnit == 1) {
            parameters.put("proj", "longlat");
        } else {
            throw unsupported(system, "its angles, which are not in degrees");
        }
        addDatum(geographic, parameters);
        return parameters;
    }

    private static void addDatum(WktNode geographic, Map<String, String> parameters) {
        WktNode datum = geographic.get("DATUM");
        WktNode spheroid = datum.get("SPHEROID");
        double radius = spheroid.number(1);
        parameters.put("a", Double.toString(radius));
        parameters.put("b", Double.toString(spheroid.number(2) == 0 ? radius : radius * (1 - 1 / spheroid.number(2))));
        double meridian = geographic.find("PRIMEM").map(node -> node.number(1)).orElse(0.0);
        if (meridian != 0) {
            parameters.put("pm", plain(meridian));
        }
        datum.find("TOWGS84")
                .ifPresentOrElse(
                        shift -> parameters.put(
                                "towgs84",
                                IntStream.range(0, shift.values().size())
                                        .mapToObj(i -> Double.toString(shift.number(i)))
                                        .collect(Collectors.joining(","))),
                        () -> parameters.putAll(Datums.shiftNamed(geographic.name(), datum.name())));
    }

    private static void addProjection(WktNode system, double degreesPerUnit, Map<String, String> parameters) {
        String method = WktNode.plain(system.get("PROJECTION").name());
        String projection = METHODS.get(method);
        if (projection == null) {
            throw unsupported(
                    system, "its projection, " + system.get("PROJECTION").name());
        }
        double metresPerUnit = system.get("UNIT").number(1);
        Map<String, Double> values = new LinkedHashMap<>();
        for (WktNode child : system.children()) {
            if (child.keyword().equals("AXIS")
                    && child.values().size() > 1
                    && child.values().get(1).matches("(?i)west")) {
                throw unsupported(system, "its axis that points west");
            }
            if (child.keyword().equals("PARAMETER")) {
                String key = PARAMETERS.get(WktNode.plain(child.name()));
                if (key == null) {
                    throw unsupported(system, "its parameter " + child.name());
                }
                double unit = key.matches("[xy]_0") ? metresPerUnit : key.equals("k_0") ? 1 : degreesPerUnit;
                values.put(key, child.number(1) * unit);
            }
        }
        if (projection.equals("krovak") && values.containsKey("gamma") && values.get("gamma") != 90) {
            throw unsupported(system, "its axis that points west");
        }
        values.remove("unused");
        parameters.put("proj", adapt(projection, method, values));
        values.forEach((key, value) -> parameters.put(key, plain(value)));
        if (projection.equals("omerc") && !method.endsWith("center")) {
            parameters.put("no_uoff", "");
        }
        parameters.put("to_meter", Double.toString(metresPerUnit));
    }

    /** The same parameter of WKT plays different parts in different projections. Returns the name for PROJ. */
    private static String adapt(String projection, String method, Map<String, Double> values) {
        switch (projection) {
            case "lcc" -> values.putIfAbsent("lat_1", values.getOrDefault("lat_0", 0.0));
            case "merc", "cea" -> rename(values, "lat_1", "lat_ts");
            case "krovak" -> values.remove("gamma");
            case "stere" -> {
                if (!method.equals("stereographic")) {
                    double parallel = values.getOrDefault("lat_1", values.getOrDefault("lat_0", 90.0));
                    values.remove("lat_1");
                    values.put("lat_ts", parallel);
                    values.put("lat_0", Math.copySign(90, parallel));
                }
            }
            case "omerc" -> {
                double azimuth = values.getOrDefault("alpha", 0.0);
                if (Math.abs(azimuth - 90) < SAME_ANGLE && method.endsWith("center")) {
                    values.keySet().removeAll(Set.of("alpha", "gamma"));
                    return "somerc";
                }
                values.putIfAbsent("gamma", azimuth);
                rename(values, "lon_0", "lonc");
            }
            default -> {}
        }
        return projection;
    }

    /** Without an exponent, whose E would mean east in an angle. */
    private static String plain(double number) {
        return String.format(Locale.ROOT, "%.14f", number);
    }

    private static void rename(Map<String, Double> values, String from, String to) {
        Double value = values.remove(from);
        if (value != null) {
            values.put(to, value);
        }
    }

    /** Lines of {@code meaning: spelling spelling ...}, as a map from spelling to meaning. */
    static Map<String, String> table(String lines) {
        Map<String, String> table = new HashMap<>();
        lines.lines()
                .map(line -> line.split(":? ", -1))
                .forEach(words -> Arrays.stream(words).skip(1).forEach(spelling -> table.put(spelling, words[0])));
        return table;
    }

    private static UsageException unsupported(WktNode system, String part) {
        return new UsageException(SafeText.forTerminal(
                "the coordinate system \"" + system.name() + "\" cannot be read because of " + part + "."));
    }
}
