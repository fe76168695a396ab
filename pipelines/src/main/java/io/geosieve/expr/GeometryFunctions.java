package io.geosieve.expr;

import static io.geosieve.data.ValueType.GEOMETRY;
import static io.geosieve.data.ValueType.INTEGER;
import static io.geosieve.data.ValueType.NUMBER;
import static io.geosieve.data.ValueType.TEXT;
import static io.geosieve.expr.ScalarFunction.ofBatch;
import static io.geosieve.expr.ScalarFunction.ofRow;
import static io.geosieve.expr.ScalarFunction.perCall;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.geometry.Ellipsoid;
import io.geosieve.geometry.GeoJsonGeometry;
import io.geosieve.geometry.Geometries;
import io.geosieve.geometry.Relations;
import io.geosieve.geometry.buffer.GeodesicBuffer;
import io.geosieve.model.GeometryValue;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The functions that make, measure and print geometries. Two numbers that are no longitude and latitude give NULL. */
final class GeometryFunctions {
    private static final List<ValueType> POINT = List.of(NUMBER, NUMBER);
    private static final List<ValueType> TWO_POINTS = List.of(NUMBER, NUMBER, NUMBER, NUMBER);

    static final List<ScalarFunction> ALL = List.of(
            ofBatch(
                    "ST_POINT,ST_MAKEPOINT",
                    POINT,
                    GEOMETRY,
                    withPoint(
                            0,
                            (in, out, row) -> out.set(row, GeometryValue.point(in[0].number(row), in[1].number(row))))),
            perCall(
                    "ST_GEOMFROMTEXT",
                    List.of(TEXT),
                    GEOMETRY,
                    (call, zone) -> Kernel.unary(new Parser(Geometries::ofWkt))),
            perCall(
                    "ST_GEOMFROMGEOJSON",
                    List.of(TEXT),
                    GEOMETRY,
                    (call, zone) -> Kernel.unary(new Parser(GeoJsonGeometry::read))),
            unary("ST_ASTEXT", TEXT, GeometryValue::toString),
            unary("ST_ASGEOJSON", TEXT, value -> GeoJsonGeometry.write(Geometries.jts(value))),
            unary("ST_CENTROID", GEOMETRY, Geometries::centroid),
            ofRow(
                    "ST_BUFFER",
                    List.of(GEOMETRY, NUMBER),
                    GEOMETRY,
                    (in, out, row) -> out.set(row, GeodesicBuffer.of(in[0].geometry(row), in[1].number(row)))),
            measure("ST_AREA", Geometries::area),
            measure("ST_LENGTH", Geometries::length),
            measure("ST_X", GeometryValue::lon),
            measure("ST_Y", GeometryValue::lat),
            ordinate("ST_X", 0),
            ordinate("ST_Y", 1),
            ofRow(
                    "ST_DISTANCE",
                    List.of(GEOMETRY, GEOMETRY),
                    NUMBER,
                    (in, out, row) -> out.setNumber(row, Relations.distance(in[0].geometry(row), in[1].geometry(row)))),
            ofLeg("ST_DISTANCE", Ellipsoid::distance),
            distanceToShape(List.of(NUMBER, NUMBER, GEOMETRY), 0, 2),
            distanceToShape(List.of(GEOMETRY, NUMBER, NUMBER), 1, 0),
            ofRow("ST_AZIMUTH", List.of(GEOMETRY, GEOMETRY), NUMBER, GeometryFunctions::azimuth),
            ofLeg("ST_AZIMUTH", Ellipsoid::azimuth),
            perCall("GEOHASH", List.of(GEOMETRY, INTEGER), TEXT, (call, zone) -> new Geohashes()),
            perCall("GEOHASH", List.of(NUMBER, NUMBER, INTEGER), TEXT, (call, zone) -> new Geohashes())
                    .ofCoordinates());

    private GeometryFunctions() {}

    @FunctionalInterface
    private interface LegMeasure {
        double of(double lon1, double lat1, double lon2, double lat2);
    }

    /** Remembers its last text, since a joined table gives the same one to many rows. */
    private static final class Parser implements Kernel.OfValue {
        private final Function<String, @Nullable GeometryValue> parsing;
        private String text = "";
        private @Nullable GeometryValue value;

        Parser(Function<String, @Nullable GeometryValue> parsing) {
            this.parsing = parsing;
        }

        @Override
        public void apply(Series in, Series out, int row) {
            if (!in.text(row).equals(text)) {
                text = in.text(row);
                value = parsing.apply(text);
            }
            out.set(row, value);
        }
    }

    private static ScalarFunction unary(String name, ValueType result, Function<GeometryValue, Object> function) {
        return ofRow(
                name, List.of(GEOMETRY), result, (in, out, row) -> out.set(row, function.apply(in[0].geometry(row))));
    }

    private static ScalarFunction measure(String name, ToDoubleFunction<GeometryValue> measure) {
        return ofRow(
                name,
                List.of(GEOMETRY),
                NUMBER,
                (in, out, row) -> out.setNumber(row, measure.applyAsDouble(in[0].geometry(row))));
    }

    private static ScalarFunction ordinate(String name, int axis) {
        return ofBatch(name, POINT, NUMBER, withPoint(0, (in, out, row) -> out.setNumber(row, in[axis].number(row))))
                .ofCoordinates();
    }

    private static ScalarFunction distanceToShape(List<ValueType> parameters, int lon, int shape) {
        Kernel kernel = withPoint(
                lon,
                (in, out, row) -> out.setNumber(
                        row,
                        Relations.distance(in[shape].geometry(row), in[lon].number(row), in[lon + 1].number(row))));
        return ofBatch("ST_DISTANCE", parameters, NUMBER, kernel).ofCoordinates();
    }

    private static ScalarFunction ofLeg(String name, LegMeasure measure) {
        Kernel kernel = (in, out, rows) -> {
            for (int row = 0; row < rows; row++) {
                out.setNumber(
                        row, leg(measure, in[0].number(row), in[1].number(row), in[2].number(row), in[3].number(row)));
            }
        };
        return ofBatch(name, TWO_POINTS, NUMBER, kernel).ofCoordinates();
    }

    private static double leg(LegMeasure measure, double lon1, double lat1, double lon2, double lat2) {
        return Ellipsoid.isPosition(lon1, lat1) && Ellipsoid.isPosition(lon2, lat2)
                ? measure.of(lon1, lat1, lon2, lat2)
                : Double.NaN;
    }

    private static void azimuth(Series[] in, Series out, int row) {
        GeometryValue from = in[0].geometry(row);
        GeometryValue to = in[1].geometry(row);
        out.setNumber(row, leg(Ellipsoid::azimuth, from.lon(), from.lat(), to.lon(), to.lat()));
    }

    /** NULL unless the argument {@code lon} and the next are a position. */
    private static Kernel withPoint(int lon, Kernel.OfRow operation) {
        return Kernel.strict((in, out, row) -> {
            if (Ellipsoid.isPosition(in[lon].number(row), in[lon + 1].number(row))) {
                operation.apply(in, out, row);
            } else {
                out.setNull(row);
            }
        });
    }
}
