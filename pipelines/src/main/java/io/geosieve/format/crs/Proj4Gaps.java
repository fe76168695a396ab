package io.geosieve.format.crs;

import io.geosieve.error.UsageException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.locationtech.proj4j.CRSFactory;

/** Works round, or refuses, the definitions that proj4j would convert wrongly without saying so. */
final class Proj4Gaps {
    /** Those whose results agree with PROJ. The polyconic, for one, is off by kilometres. */
    private static final Set<String> TRUSTED_PROJECTIONS = Set.of(
            "longlat", "tmerc", "utm", "lcc", "aea", "merc", "laea", "stere", "sterea", "omerc", "somerc", "cass",
            "cea", "krovak", "nzmg");

    /** The ellipsoid and the shift of datums for which proj4j has an outdated shift, or lacks the grids. */
    private static final Map<String, List<String>> DATUMS = Map.of(
            "NAD27", List.of("clrk66", "-8,160,176"),
            "potsdam", List.of("bessel", "598.1,73.7,418.2,0.202,0.045,-2.455,6.7"),
            "hermannskogel", List.of("bessel", "577.326,90.129,463.919,5.137,1.474,5.297,2.4232"));

    private static final String METRES_PER_LINK = "0.201168";

    /** proj4j takes a second standard parallel of 0 for none. */
    private static final String NEARLY_THE_EQUATOR = "0.0000000001";

    private Proj4Gaps() {}

    static String[] arguments(String name, Map<String, String> definition) {
        Map<String, String> parameters = new LinkedHashMap<>(definition);
        String projection = parameters.getOrDefault("proj", "");
        boolean skewedAtCentre = projection.equals("omerc")
                && !parameters.containsKey("no_uoff")
                && parameters.containsKey("gamma")
                && number(parameters, "gamma") != number(parameters, "alpha");
        if (!TRUSTED_PROJECTIONS.contains(projection) || skewedAtCentre) {
            throw unsupported(name);
        }
        List<String> datum = DATUMS.get(parameters.getOrDefault("datum", ""));
        if (datum != null) {
            parameters.remove("datum");
            parameters.put("ellps", datum.get(0));
            parameters.put("towgs84", datum.get(1));
        }
        if (parameters.remove("units", "link")) {
            parameters.put("to_meter", METRES_PER_LINK);
        }
        if (projection.equals("stere") && Math.abs(number(parameters, "lat_0")) == 90) {
            parameters.putIfAbsent("lat_ts", Double.toString(number(parameters, "lat_0")));
        }
        if (projection.equals("lcc") && parameters.containsKey("lat_2") && number(parameters, "lat_2") == 0) {
            parameters.put("lat_2", NEARLY_THE_EQUATOR);
        }
        if (projection.equals("merc") && number(parameters, "lat_ts") != 0) {
            scaleAtEquator(parameters);
        }
        return arguments(parameters);
    }

    static UsageException unsupported(String name) {
        return new UsageException(
                "the coordinate system " + name + " is not supported. Convert the file to EPSG:4326.");
    }

    /** Replaces Mercator's parallel of true scale, which proj4j ignores, by the scale factor that it implies. */
    private static void scaleAtEquator(Map<String, String> parameters) {
        double parallel = Math.toRadians(number(parameters, "lat_ts"));
        parameters.keySet().removeAll(Set.of("lat_ts", "k"));
        double eccentricitySquared = new CRSFactory()
                .createFromParameters("Mercator", arguments(parameters))
                .getDatum()
                .getEllipsoid()
                .getEccentricitySquared();
        double scale = Math.cos(parallel) / Math.sqrt(1 - eccentricitySquared * Math.pow(Math.sin(parallel), 2));
        parameters.put("k_0", Double.toString(scale));
    }

    private static double number(Map<String, String> parameters, String key) {
        return Double.parseDouble(parameters.getOrDefault(key, "0"));
    }

    private static String[] arguments(Map<String, String> parameters) {
        return parameters.entrySet().stream()
                .map(entry -> "+" + entry.getKey() + (entry.getValue().isEmpty() ? "" : "=" + entry.getValue()))
                .toArray(String[]::new);
    }
}
