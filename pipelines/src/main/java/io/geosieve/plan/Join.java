package io.geosieve.plan;

import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import io.geosieve.expr.Source;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows of the left input, as they flow by, with those of a right input that ends and is held in memory.
 *
 * @param condition what a pair must meet besides the match
 * @param columns those of the right input that are needed
 */
public record Join(
        int relation,
        Kind kind,
        PlanNode left,
        PlanNode right,
        Match match,
        @Nullable Expr condition,
        List<Expr.Input> columns)
        implements PlanNode {
    public enum Kind {
        INNER,
        /** Also keeps a left row that has no partner. */
        LEFT,
        /** Also keeps a right row that has no partner, once the left input has ended. */
        RIGHT,
        FULL,
        /** Keeps a left row once, however many partners it has. */
        SEMI,
        /** Keeps each left row once, and tells in {@link #mark} what SQL's IN would. */
        MARK,
        /** Like LEFT, for a subquery that stands for a value: a second right row is an error. */
        SINGLE;

        public boolean keepsLeft() {
            return this != INNER && this != SEMI && this != RIGHT;
        }

        public boolean keepsRight() {
            return this == RIGHT || this == FULL;
        }
    }

    /** How a left row finds its partners. */
    public sealed interface Match extends Serializable {
        List<Expr> expressions();
    }

    /** By a hash of keys that must be equal. With no key, every row is a partner. */
    public record Equal(List<Expr> probes, List<Expr> keys) implements Match {
        @Override
        public List<Expr> expressions() {
            return Stream.concat(probes.stream(), keys.stream()).toList();
        }
    }

    /**
     * By an index of the right input's shapes, which must cover the left point or lie within so many metres of it.
     *
     * @param altitude null unless the shapes have levels
     * @param shape null if the right input is a stored layer, whose own index is then used
     * @param oneRegion a point in several regions goes only to the first
     * @param inner the region that a sampler has found already, if one does
     */
    public record Spatial(
            Expr lon,
            Expr lat,
            @Nullable Expr altitude,
            double metres,
            @Nullable Expr shape,
            boolean oneRegion,
            Expr.@Nullable Input inner)
            implements Match {
        @Override
        public List<Expr> expressions() {
            return Stream.of(lon, lat, altitude, shape, inner)
                    .filter(Objects::nonNull)
                    .toList();
        }
    }

    public Expr.Input mark() {
        return new Expr.Input(relation, Source.COMPUTED, "in subquery", 0, ValueType.BOOLEAN);
    }

    public Join with(Kind otherKind, Match otherMatch) {
        return new Join(relation, otherKind, left, right, otherMatch, condition, columns);
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(left, right);
    }

    @Override
    public List<PlanNode> flowingInputs() {
        return List.of(left);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Join(relation, kind, inputs.get(0), inputs.get(1), match, condition, columns);
    }

    @Override
    public List<Expr> expressions() {
        return Stream.concat(match.expressions().stream(), Stream.ofNullable(condition))
                .toList();
    }

    @Override
    public PlanNode keeping(List<Expr.Input> needed) {
        return new Join(
                relation,
                kind,
                left,
                right,
                match,
                condition,
                Stream.concat(needed.stream(), expressions().stream().flatMap(Expr::inputs))
                        .filter(right::makes)
                        .distinct()
                        .toList());
    }

    @Override
    public boolean isStateless() {
        return !kind.keepsRight();
    }

    @Override
    public String describe() {
        String how;
        if (match instanceof Spatial spatial) {
            how = (spatial.metres() == 0 ? "by geohash cell, then polygon" : "within " + spatial.metres() + " m")
                    + (spatial.oneRegion() ? ", to one region" : "");
        } else {
            List<Expr> keys = ((Equal) match).keys();
            how = keys.isEmpty() ? "with every row" : "by hash of " + ExprText.list(keys);
        }
        return kind.name().toLowerCase(Locale.ROOT) + " join " + how
                + (condition == null ? "" : ", and " + ExprText.of(condition));
    }
}
