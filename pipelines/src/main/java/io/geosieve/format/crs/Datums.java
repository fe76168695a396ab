package io.geosieve.format.crs;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the shift of a datum to WGS 84 by its name, because ESRI's .prj files state no shift and no code. */
final class Datums {
    private static final String EPSG_DEFINITIONS = "/proj4/nad/epsg";
    private static final Pattern SHIFT = Pattern.compile("\\+(towgs84|datum)=(\\S+)");

    /** Names in the EPSG registry, and the spellings of ESRI and GDAL that differ by more than punctuation. */
    private static final Map<String, String> EPSG_NAMES = WktCrs.table("""
            nad27: northamerican1927 northamericandatum1927
            ed50: european1950 europeandatum1950
            osgb1936: osgb36 ordnancesurveyofgreatbritain1936
            dhdn: deutscheshauptdreiecksnetz
            nzgd49: newzealand1949
            agd66: australian1966
            agd84: australian1984
            sad69: southamerican1969
            psad56: provisionalsamerican1956
            ggrs87: ggrs1987
            hd72: hungarian1972
            rt90: rt1990
            luxembourg1930: luref
            belge1972: bd72
            korean1985: koreandatum1985
            israel1993: israel
            twd67: twd1967
            mgi: mgiferro
            """);

    private Datums() {}

    /** The PROJ parameter with the shift; empty if it is unknown. */
    static Map<String, String> shiftNamed(String geographicSystem, String datum) {
        List<String> names = Stream.of(geographicSystem.replaceFirst("^GCS_", ""), datum.replaceFirst("^D_", ""))
                .map(WktNode::plain)
                .map(name -> EPSG_NAMES.getOrDefault(name, name))
                .toList();
        if (names.stream().anyMatch(Set.of("wgs84", "wgs1984", "northamerican1983")::contains)) {
            return Map.of("towgs84", "0,0,0");
        }
        InputStream definitions = Objects.requireNonNull(Datums.class.getResourceAsStream(EPSG_DEFINITIONS));
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(definitions, StandardCharsets.UTF_8))) {
            String comment = "";
            for (String line = lines.readLine(); line != null; comment = line, line = lines.readLine()) {
                if (line.contains("+proj=longlat") && names.contains(WktNode.plain(comment))) {
                    Matcher shift = SHIFT.matcher(line);
                    return shift.find() ? Map.of(shift.group(1), shift.group(2)) : Map.of();
                }
            }
            return Map.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
