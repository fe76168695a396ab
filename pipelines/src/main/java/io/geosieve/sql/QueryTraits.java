package io.geosieve.sql;

import io.geosieve.connector.rows.LogLimits;
import io.geosieve.expr.Expr;
import io.geosieve.window.Windows;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a query's rows are beyond their columns, for those who store and read them. */
public final class QueryTraits {
    private static final List<String> OPTIONS =
            List.of("retention", "entity", "index", "log_retention", "log_size", "format", "base_iri");

    /** The column that has each role. */
    final Map<Role, Integer> roles = new EnumMap<>(Role.class);

    final @Nullable Windows windows;
    final Options options;
    final LogLimits limits;

    QueryTraits(Relation rows, Options options) {
        options.allowOnly("query", OPTIONS);
        this.options = options;
        windows = rows.windows();
        List<Expr> cells = ((ListedColumns) rows.columns()).values();
        rows.roles().forEach((role, column) -> roles.put(role, cells.indexOf(column)));
        // The time of a window's row is not shown, but it is the window's start.
        if (roles.getOrDefault(Role.CLOCK, 0) < 0 && roles.containsKey(Role.WINDOW_START)) {
            roles.put(Role.CLOCK, roles.get(Role.WINDOW_START));
        }
        roles.values().removeIf(column -> column < 0);
        limits = options.isEmpty() ? LogLimits.USUAL : limits(options);
    }

    /** Whether the rows are kept as a history. */
    public boolean isKept() {
        return options.text("retention") != null;
    }

    private static LogLimits limits(Options with) {
        if (with.text("retention") == null) {
            Stream.of("entity", "index").forEach(option -> with.refuse(option, "is for a query with a retention"));
        }
        return StreamDefinition.logLimits(with, LogLimits.USUAL);
    }
}
