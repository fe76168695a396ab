package io.geosieve.operator.aggregate;

import static java.util.Objects.requireNonNull;

import io.geosieve.data.Series;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Evaluators;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Tuples;
import io.geosieve.operator.join.JoinSide;
import io.geosieve.plan.Aggregate;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The groups of an aggregate in which the region alone decides a row's group.
 *
 * @param names by the number of the group
 * @param ofRegion the number of each region's group
 * @param shown the groups that have a row even without a record
 */
public record RegionGroups(List<String> names, int[] ofRegion, List<String> shown) {
    public static RegionGroups of(Aggregate node, JoinSide regions, ZoneId zone) {
        Function<Expr.Input, Evaluator> columns = column -> rows -> regions.column(column);
        Series[] parts = new Evaluators(node.aggregation().keys(), columns, zone).evaluate(regions.size());
        Tuples groups = new Tuples(parts.length);
        int[] ofRegion = IntStream.range(0, regions.size())
                .map(region -> groups.number(parts, region))
                .toArray();
        List<String> names = IntStream.range(0, groups.size())
                .mapToObj(group -> GroupNames.of(groups.parts(), group))
                .toList();
        Expr condition = Objects.requireNonNullElse(
                requireNonNull(node.regions()).shown(), new Expr.Constant(false, ValueType.BOOLEAN));
        Series shown = Evaluator.of(condition, columns, zone).evaluate(regions.size());
        return new RegionGroups(
                names,
                ofRegion,
                IntStream.range(0, regions.size())
                        .filter(shown::isTrue)
                        .map(region -> ofRegion[region])
                        .distinct()
                        .mapToObj(names::get)
                        .toList());
    }
}
