package io.geosieve.plan;

import io.geosieve.data.Column;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the call of one table function from what a query gives it. Its complaints are {@link UsageException}s. */
public interface TableFunctionBinder {
    /** The names of the options that it takes. */
    List<String> options();

    Bound bind(Arguments arguments);

    /**
     * A call, and its columns. Those called entity, time, lon, lat and altitude have these roles. On an endless input the
     * call also gives the time by which windows take its rows, as its {@link Source#TIME}.
     */
    record Bound(FunctionCall call, List<Column> columns) {
        public static Expr.Input column(int relation, String name, ValueType type) {
            return new Expr.Input(relation, Source.COMPUTED, name, 0, type);
        }
    }

    /** A stored layer. */
    record LayerArgument(String name, boolean oneRegion, boolean hasLevels) {}

    /** A method throws if the input lacks what it asks for. */
    interface Arguments {
        /** The number of the call's own relation. */
        int relation();

        boolean ends();

        ZoneId zone();

        @Nullable
        String option(String name);

        @Nullable
        LayerArgument layer();

        Expr entity();

        Expr time();

        Expr lon();

        Expr lat();

        /** The altitude that every record must have. */
        Expr level();

        /** The altitude that the input names; or if one is {@code sought}, the column with a usual name. It may be NULL. */
        Optional<Expr> altitude(boolean sought);

        /** The columns that have no role, by name and in order. */
        Map<String, Expr> others();
    }
}
