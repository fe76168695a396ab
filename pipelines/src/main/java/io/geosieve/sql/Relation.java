package io.geosieve.sql;

import io.geosieve.expr.Expr;
import io.geosieve.plan.PlanNode;
import io.geosieve.plan.Scan;
import io.geosieve.window.Windows;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A part of a query that has been analyzed: its plan, and what a query that reads it can see.
 *
 * @param windows null unless its rows are those of windows
 * @param keys the columns that tell a row's window and group; none for the rows of records
 */
record Relation(
        PlanNode node,
        Namespace columns,
        Map<Role, Expr> roles,
        @Nullable Windows windows,
        List<Expr> keys) {
    Relation(PlanNode node, Namespace columns, Map<Role, Expr> roles) {
        this(node, columns, roles, null, List.of());
    }

    Optional<Expr> role(Role role) {
        return Optional.ofNullable(roles.get(role));
    }

    /** Whether it is a stored layer or table, or constants, and nothing of a stream. */
    boolean isStatic() {
        return node.flow(Scan.class).findAny().isEmpty();
    }

    /** Whether an endless relation's rows come in the order of this column. */
    boolean isOrderedBy(Expr column) {
        return roles.containsKey(Role.CLOCK)
                && (isWindowBound(column)
                        || column.equals(roles.get(Role.CLOCK))
                        || column.equals(roles.get(Role.TIME)));
    }

    boolean isWindowBound(Expr column) {
        return column.equals(roles.get(Role.WINDOW_START)) || column.equals(roles.get(Role.WINDOW_END));
    }

    /** Its shape, or else its position. */
    Optional<Expr> geometry() {
        Expr lon = roles.get(Role.LON);
        Expr lat = roles.get(Role.LAT);
        return role(Role.GEOMETRY)
                .or(() -> lon == null || lat == null ? Optional.empty() : Optional.of(Expr.Call.point(lon, lat)));
    }

    Relation on(PlanNode other) {
        return new Relation(other, columns, roles, windows, keys);
    }
}
