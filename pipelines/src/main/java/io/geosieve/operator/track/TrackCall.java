package io.geosieve.operator.track;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import io.geosieve.expr.Source;
import io.geosieve.geo.Layer;
import io.geosieve.operator.ColumnSource;
import io.geosieve.operator.FunctionOperators;
import io.geosieve.operator.Operator;
import io.geosieve.operator.OperatorContext;
import io.geosieve.plan.FunctionCall;
import io.geosieve.plan.TableFunction;
import io.geosieve.track.EntityIds;
import io.geosieve.track.TrackLayer;
import io.geosieve.track.TrackPlan;
import io.geosieve.track.TrackRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call of SYNOPSIS or EVENTS.
 *
 * @param others the values of {@link TrackPlan#others}
 * @param keepsOthers whether nodes carry all of those, even if no column shows them
 */
public record TrackCall(
        TrackPlan plan,
        Expr key,
        Expr time,
        Expr lon,
        Expr lat,
        @Nullable Expr altitude,
        List<Expr> others,
        boolean keepsOthers)
        implements FunctionCall, FunctionOperators {
    /** The column with each row's {@link Node}. It cannot leave the process. */
    public static Expr.Input node(int relation) {
        return new Expr.Input(relation, Source.HELD, "node", 0, ValueType.ANY);
    }

    /** The column that tells which of its node's events a row is. */
    public static Expr.Input link(int relation) {
        return new Expr.Input(relation, Source.HELD, "link", 1, ValueType.INTEGER);
    }

    @Override
    public List<Expr> arguments() {
        return Stream.concat(Stream.of(key, time, lon, lat, altitude).filter(Objects::nonNull), others.stream())
                .toList();
    }

    @Override
    public FunctionCall keeping(List<Expr.Input> needed) {
        Set<String> names = needed.stream()
                .filter(column -> column.source() == Source.COMPUTED)
                .map(Expr.Input::name)
                .collect(Collectors.toSet());
        List<Integer> kept = IntStream.range(0, others.size())
                .filter(other -> keepsOthers
                        || names.contains(TrackPlan.nameOf(plan.others().get(other))))
                .boxed()
                .toList();
        return new TrackCall(
                plan.carrying(kept.stream().map(plan.others()::get).toList()),
                key,
                time,
                lon,
                lat,
                altitude,
                kept.stream().map(others::get).toList(),
                keepsOthers);
    }

    public TrackCall keepingAll() {
        return new TrackCall(plan, key, time, lon, lat, altitude, others, true);
    }

    @Override
    public List<String> layers() {
        return Stream.ofNullable(plan.layer()).toList();
    }

    @Override
    public String stateLayout() {
        return "tracks: "
                + Stream.concat(Stream.of(key), others.stream())
                        .map(ExprText::of)
                        .collect(Collectors.joining("; "));
    }

    @Override
    public String rules() {
        return plan.toString();
    }

    @Override
    public String describe() {
        TrackRules rules = plan.rules();
        List<String> steps =
                new ArrayList<>(List.of("follow each " + plan.entity().name() + " in time order"));
        steps.add(
                rules.noise().kept()
                        ? "keep noise"
                        : rules.profile().isEmpty()
                                ? "drop duplicates and impossible jumps"
                                : "drop noise by the profile " + rules.profile());
        if (rules.synopsis() != null) {
            steps.add("keep a synopsis"
                    + (rules.synopsis().isBounded()
                            ? " within " + rules.synopsis().maxError() + " m"
                            : ""));
        }
        if (plan.layer() != null) {
            steps.add("link to layer " + plan.layer() + (plan.levels() ? " in 3D" : ""));
        }
        return String.join(", ", steps);
    }

    @Override
    public Object prepare(Function<String, Layer> layers, UnaryOperator<String> versions) {
        String layer = plan.layer();
        return layer == null
                ? TrackLayer.EMPTY
                : new TrackLayer(
                        layers.apply(layer),
                        versions.apply(layer),
                        plan.oneRegion(),
                        plan.rules().near());
    }

    @Override
    public Evaluator keys(ColumnSource input) {
        Evaluator entities = input.values(key);
        EntityIds ids = new EntityIds(plan);
        Series out = new Series();
        return rows -> ids.of(entities.evaluate(rows), rows, out);
    }

    @Override
    public Operator newOperator(TableFunction node, ColumnSource input, OperatorContext context) {
        return node.ends()
                ? new FileTrackOperator(node.relation(), this, input, context)
                : new LiveTrackOperator(node.relation(), this, input, context);
    }
}
