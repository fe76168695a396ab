package io.geosieve.sql;

import io.geosieve.expr.Expr;
import io.geosieve.expr.Operator;
import io.geosieve.expr.TimePart;
import io.geosieve.read.ValueType;
import io.geosieve.read.points.field.Excerpt;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Binds the calls of functions that are not aggregates. */
final class Functions {
    private static final int PARTS_OF_GEOHASH = 100;
    private static final List<String> NAMES = List.of(
            "ABS",
            "AVG",
            "CEIL",
            "COALESCE",
            "COUNT",
            "DATE_TRUNC",
            "EARLIER",
            "FLOOR",
            "GEOHASH",
            "LOWER",
            "MAX",
            "MIN",
            "REGION_ID",
            "ROUND",
            "SUM",
            "UPPER");

    private final Binder binder;
    private final Scope scope;
    private final Typing typing;

    Functions(Binder binder) {
        this.binder = binder;
        this.scope = binder.scope();
        this.typing = binder.typing();
    }

    /** It comes before all planning, where a misspelt aggregate would make the query look like one without any. */
    static void checkName(String name, boolean distinct, Place at) {
        if (!NAMES.contains(name) && !name.equals("NOW") && !name.startsWith("ST_")) {
            throw at.error("there is no function " + Excerpt.of(name) + "." + Nearest.hint(name, NAMES));
        }
        if (distinct && !name.equals("COUNT")) {
            throw at.error("only COUNT takes DISTINCT");
        }
    }

    Expr bind(Syntax.Apply apply, Binder.Context context) {
        String name = apply.function();
        return switch (name) {
            case "ABS", "FLOOR" ->
                binder.number(Operator.valueOf(name), binder.all(arguments(apply, 1, 1), ValueType.NUMBER, context));
            case "CEIL" ->
                negated(binder.number(
                        Operator.FLOOR,
                        List.of(negated(binder.bind(arguments(apply, 1, 1).get(0), ValueType.NUMBER, context)))));
            case "ROUND" ->
                binder.number(
                        Operator.ROUND,
                        Stream.concat(
                                        binder.all(arguments(apply, 1, 2), ValueType.NUMBER, context).stream(),
                                        Stream.of(Binder.constant(0L)))
                                .limit(2)
                                .toList());
            case "LOWER", "UPPER" ->
                typing.call(
                        Operator.valueOf(name),
                        ValueType.TEXT,
                        binder.all(arguments(apply, 1, 1), ValueType.TEXT, context));
            case "COALESCE" -> {
                List<Expr> values = arguments(apply, 1, Binder.MOST_PARTS).stream()
                        .map(value -> binder.bind(value, context))
                        .toList();
                ValueType type = typing.common(values);
                yield typing.call(
                        Operator.COALESCE,
                        type,
                        values.stream()
                                .map(value -> typing.as(value, type, apply.at()))
                                .toList());
            }
            case "EXTRACT", "DATE_TRUNC" -> calendar(apply, context);
            case "GEOHASH" -> geohash(apply);
            case "REGION_ID" -> {
                if (!scope.names(arguments(apply, 1, 1).get(0), LayerDefinition.class)) {
                    throw apply.at().error("REGION_ID takes the alias of the layer, as in REGION_ID(z)");
                }
                yield Scope.REGION_ID;
            }
            case "NOW" -> throw apply.at().error("NOW takes no argument");
            case "AS OF" -> throw Moments.misplaced(apply.at());
            default ->
                throw apply.at()
                        .error(
                                "the spatial tests are ST_Covers(z, t) and ST_DWithin(z, t, metres), one in the ON of a layer's join, and not under OR or NOT");
        };
    }

    static List<Syntax> arguments(Syntax.Apply call, int least, int most) {
        if (call.arguments().size() < least || call.arguments().size() > most) {
            throw call.at()
                    .error(call.function() + " takes " + least + (least == 1 ? " argument" : " arguments")
                            + (most == least ? "" : most == least + 1 ? " or " + most : " or more"));
        }
        return call.arguments();
    }

    private Expr negated(Expr number) {
        return binder.number(Operator.SUBTRACT, List.of(Binder.constant(0L), number));
    }

    private Expr calendar(Syntax.Apply apply, Binder.Context context) {
        boolean truncates = apply.function().equals("DATE_TRUNC");
        List<String> known = Arrays.stream(TimePart.values())
                .filter(part -> !truncates || part.isUnit())
                .map(Enum::name)
                .toList();
        Syntax given = arguments(apply, 2, 2).get(0);
        String part = (given instanceof Syntax.Name name ? name.dotted() : Binder.word(given)).toUpperCase(Locale.ROOT);
        if (!known.contains(part)) {
            throw given.at()
                    .error(apply.function() + " has no part '" + Excerpt.of(part) + "'." + Nearest.hint(part, known));
        }
        return typing.call(
                Operator.valueOf(apply.function()),
                truncates ? ValueType.TIME : ValueType.INTEGER,
                binder.bind(apply.arguments().get(1), ValueType.TIME, context),
                Binder.constant(part));
    }

    private Expr geohash(Syntax.Apply apply) {
        binder.spend(PARTS_OF_GEOHASH, apply.at());
        List<Syntax> given = arguments(apply, 2, 2);
        if (!(scope.names(given.get(0), StreamDefinition.class)
                && given.get(1) instanceof Syntax.Literal literal
                && literal.value() instanceof Long length
                && length >= 1
                && length <= 12)) {
            throw apply.at()
                    .error("GEOHASH takes the alias of the stream and a length from 1 to 12, as in GEOHASH(t, 7)");
        }
        return typing.call(Operator.GEOHASH, ValueType.TEXT, Scope.LON, Scope.LAT, Binder.constant(length));
    }
}
