package io.geosieve.format.regions;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.impl.CoordinateArraySequence;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;
import org.locationtech.jts.util.AssertionFailedException;

/** Reads geometries in well-known text, also with the {@code SRID=n;} that PostGIS puts first. */
final class WktShapes {
    /** Types that have arcs or may have them. The bracket and what follows it tell them from a name like Circle (north). */
    private static final String CURVED =
            "(?:CIRCLE|ELLIPSE|CIRCULARSTRING|COMPOUNDCURVE|CURVEPOLYGON|MULTICURVE|MULTISURFACE)"
                    + "(?=[\\sZM]*+\\(\\s*+(?:[-+.\\d(]|[A-Z]++[\\sZM]*+\\())";

    private static final Pattern CURVE = Pattern.compile(CURVED, Pattern.CASE_INSENSITIVE);
    private static final Pattern START = Pattern.compile(
            "\\s*+(?:SRID=(\\d++);\\s*+)?((?:MULTI)?(?:POLYGON|POINT|LINESTRING)|GEOMETRYCOLLECTION|" + CURVED + ")"
                    + "\\s*+(?:ZM|Z|M)?\\s*+(\\(|EMPTY\\s*+$)",
            Pattern.CASE_INSENSITIVE);

    private final RegionLimits limits;
    private final WKTReader wkt = new WKTReader(new OpenRings());

    private final boolean keepsPaths;

    WktShapes(RegionLimits limits, boolean keepsPaths) {
        this.keepsPaths = keepsPaths;
        this.limits = limits;
    }

    static boolean startsGeometry(String text) {
        return START.matcher(text).lookingAt();
    }

    /** Whether the text is one geometry from its start to its end. */
    static boolean isGeometry(String text) {
        if (!startsGeometry(text)) {
            return false;
        }
        int open = 0;
        for (int i = 0; i < text.length(); i++) {
            open += text.charAt(i) == '(' ? 1 : 0;
            if (text.charAt(i) == ')' && --open == 0) {
                return text.substring(i + 1).isBlank();
            }
        }
        return open == 0;
    }

    /** Whether the text starts a polygon or a collection, or {@code withPaths} also a point or a line. */
    static boolean isUsable(String text, boolean withPaths) {
        Matcher start = START.matcher(text);
        return start.lookingAt()
                && start.group(2)
                        .toUpperCase(Locale.ROOT)
                        .matches("(MULTI)?(POLYGON" + (withPaths ? "|POINT|LINESTRING" : "") + ")|GEOMETRYCOLLECTION");
    }

    RegionShape read(String text) {
        Matcher start = START.matcher(text);
        if (!start.lookingAt()) {
            throw new BadRegions(BadRegions.quote(text) + " is not a polygon in WKT.");
        }
        checkSize(text);
        if (!isGeometry(text)) {
            throw new BadRegions(
                    "the brackets of the WKT do not match. A spreadsheet cuts a cell at 32,767 characters.");
        }
        RegionShape shape = new RegionShape(limits);
        // Only a collection can hide a curve, and a search through every polygon would be slow.
        Matcher curve = CURVE.matcher(text).region(start.start(2), text.length());
        if (start.group(2).equalsIgnoreCase("GEOMETRYCOLLECTION") ? curve.find() : curve.lookingAt()) {
            shape.markCurved();
            return shape;
        }
        if (start.group(1) != null && !start.group(1).equals("0")) {
            shape.setCrs("EPSG:" + start.group(1));
        }
        try {
            add(wkt.read(text.substring(start.start(2))), shape);
        } catch (ParseException | IllegalArgumentException | AssertionFailedException e) {
            throw new BadRegions(
                    "not valid WKT: " + String.valueOf(e.getMessage()).replaceFirst(" \\(line \\d+\\)$", "") + ".");
        }
        return shape;
    }

    private void checkSize(String text) {
        int open = 0;
        int vertices = 1;
        for (int i = 0; i < text.length(); i++) {
            switch (text.charAt(i)) {
                case '(' -> limits.checkDepth(++open);
                case ')' -> open--;
                case ',' -> limits.checkFeatureVertices(++vertices);
                case '#' -> throw new BadRegions("not valid WKT: it has a \"#\".");
                default -> {}
            }
        }
    }

    private void add(Geometry geometry, RegionShape shape) {
        if (geometry instanceof Polygon polygon) {
            List<double[]> rings = new ArrayList<>();
            rings.add(written(polygon.getExteriorRing()));
            for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
                rings.add(written(polygon.getInteriorRingN(i)));
            }
            shape.addPolygon(rings);
        } else if (geometry instanceof GeometryCollection) {
            for (int i = 0; i < geometry.getNumGeometries(); i++) {
                add(geometry.getGeometryN(i), shape);
            }
        } else if (keepsPaths) {
            shape.addPath(Stream.of(geometry.getCoordinates())
                    .flatMapToDouble(vertex -> DoubleStream.of(vertex.x, vertex.y))
                    .toArray());
        } else {
            shape.addOtherPart();
        }
    }

    private static double[] written(LinearRing ring) {
        return ring.getUserData() instanceof double[] xy ? xy : new double[0];
    }

    /** JTS refuses open and short rings. This factory passes each ring on as written, to be mended and reported later. */
    private static final class OpenRings extends GeometryFactory {
        @Override
        public LinearRing createLinearRing(@Nullable CoordinateSequence vertices) {
            double[] xy = new double[vertices == null ? 0 : 2 * vertices.size()];
            for (int i = 0; vertices != null && i < vertices.size(); i++) {
                xy[2 * i] = vertices.getX(i);
                xy[2 * i + 1] = vertices.getY(i);
            }
            LinearRing carrier = super.createLinearRing(new CoordinateArraySequence(0));
            carrier.setUserData(xy);
            return carrier;
        }
    }
}
