package io.geosieve.expr;

import static io.geosieve.data.ValueType.BOOLEAN;
import static io.geosieve.data.ValueType.GEOMETRY;
import static io.geosieve.data.ValueType.NUMBER;
import static io.geosieve.expr.ScalarFunction.ofRow;

import io.geosieve.geometry.Relations;
import io.geosieve.model.GeometryValue;
import java.util.List;
import java.util.function.BiPredicate;

/** The tests of two geometries, row by row. */
final class SpatialPredicates {
    static final List<ScalarFunction> ALL = List.of(
            test("ST_COVERS", Relations::covers),
            test("ST_CONTAINS", Relations::contains),
            test("ST_WITHIN", (a, b) -> Relations.contains(b, a)),
            test("ST_INTERSECTS", Relations::intersects),
            ofRow(
                    "ST_DWITHIN",
                    List.of(GEOMETRY, GEOMETRY, NUMBER),
                    BOOLEAN,
                    (in, out, row) -> out.setBoolean(
                            row,
                            Relations.isWithinDistance(in[0].geometry(row), in[1].geometry(row), in[2].number(row)))));

    private SpatialPredicates() {}

    private static ScalarFunction test(String name, BiPredicate<GeometryValue, GeometryValue> test) {
        return ofRow(
                name,
                List.of(GEOMETRY, GEOMETRY),
                BOOLEAN,
                (in, out, row) -> out.setBoolean(row, test.test(in[0].geometry(row), in[1].geometry(row))));
    }
}
