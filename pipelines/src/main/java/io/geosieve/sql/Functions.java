package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import io.geosieve.expr.ScalarFunction;
import io.geosieve.expr.ScalarFunctions;
import io.geosieve.expr.TimePart;
import io.geosieve.format.points.field.Excerpt;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Binds the calls of functions that are not aggregates: those of {@link ScalarFunctions}, and a few special forms. */
final class Functions {
    private static final int PARTS_OF_GEOHASH = 100;

    /** The names that the registry of scalar functions does not have. */
    private static final Set<String> OTHERS = Stream.concat(
                    Aggregates.NAMES.stream(), Stream.of("COALESCE", "NOW", "REGION_ID"))
            .collect(Collectors.toUnmodifiableSet());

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
        if (!OTHERS.contains(name)
                && !WindowFunctions.NAMES.contains(name)
                && ScalarFunctions.named(name).isEmpty()) {
            throw unknown(name, at);
        }
        if (distinct && !name.equals("COUNT")) {
            throw at.error("only COUNT takes DISTINCT");
        }
    }

    Expr bind(Syntax.Apply apply, Binder.Context context) {
        return switch (apply.function()) {
            case "COALESCE" -> {
                List<Expr> values = arguments(apply, 1, Integer.MAX_VALUE).stream()
                        .map(value -> binder.bind(value, context))
                        .toList();
                ValueType type = typing.common(values);
                yield typing.call(
                        Operation.COALESCE,
                        type,
                        values.stream()
                                .map(value -> typing.as(value, type, apply.at()))
                                .toList());
            }
            case "EXTRACT", "DATE_PART", "DATE_TRUNC" -> calendar(apply, context);
            case "GEOHASH" -> geohash(apply, context);
            case "REGION_ID" ->
                scope.regionId(arguments(apply, 1, 1).get(0))
                        .orElseThrow(
                                () -> apply.at().error("REGION_ID takes the alias of the layer, as in REGION_ID(z)"));
            case "NOW" -> throw apply.at().error("NOW takes no argument");
            case "AS OF" -> throw TimeLiterals.misplaced(apply.at());
            default -> registered(apply, context);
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

    private static UsageException unknown(String name, Place at) {
        SortedSet<String> known = ScalarFunctions.names();
        known.addAll(OTHERS);
        known.addAll(WindowFunctions.NAMES);
        return at.error("there is no function " + Excerpt.of(name) + "." + Nearest.hint(name, known));
    }

    private Expr registered(Syntax.Apply apply, Binder.Context context) {
        List<ScalarFunction> forms = forms(apply);
        List<Expr> values = new ArrayList<>();
        for (Syntax argument : apply.arguments()) {
            Optional<Expr> ofAlias = forms.get(0).parameter(values.size()) == ValueType.GEOMETRY
                    ? scope.geometry(argument)
                    : Optional.empty();
            values.add(ofAlias.orElseGet(() -> binder.bind(argument, context)));
        }
        return call(forms, values, apply.arguments());
    }

    /** Those that take as many arguments as the call has. */
    private static List<ScalarFunction> forms(Syntax.Apply apply) {
        List<ScalarFunction> forms = ScalarFunctions.named(apply.function());
        if (forms.isEmpty()) {
            throw WindowFunctions.NAMES.contains(apply.function())
                    ? apply.at()
                            .error(apply.function() + " needs OVER, as in " + apply.function()
                                    + "(...) OVER (PARTITION BY vid ORDER BY time)")
                    : unknown(apply.function(), apply.at());
        }
        int count = arguments(
                        apply,
                        forms.stream()
                                .mapToInt(ScalarFunction::leastArguments)
                                .min()
                                .orElseThrow(),
                        forms.stream()
                                .mapToInt(ScalarFunction::mostArguments)
                                .max()
                                .orElseThrow())
                .size();
        return forms.stream()
                .filter(form -> form.leastArguments() <= count && count <= form.mostArguments())
                .toList();
    }

    /** Calls the form that the values fit, or else converts them for the first. */
    private Expr call(List<ScalarFunction> forms, List<Expr> values, List<Syntax> written) {
        ScalarFunction form =
                forms.stream().filter(each -> each.fits(values)).findFirst().orElse(forms.get(0));
        ValueType result = form.result() == ValueType.ANY ? typing.common(values) : form.result();
        List<Expr> converted = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Place at = written.get(i).at();
            converted.add(
                    switch (form.parameter(i)) {
                        case ANY ->
                            form.result() == ValueType.ANY
                                    ? typing.as(values.get(i), result, at)
                                    : typing.cast(values.get(i), result);
                        case INTEGER -> typing.cast(typing.as(values.get(i), ValueType.NUMBER, at), ValueType.INTEGER);
                        default -> typing.as(values.get(i), form.parameter(i), at);
                    });
        }
        Expr call = typing.fold(ScalarFunctions.withCoordinates(Expr.Call.function(form.name(), result, converted)));
        // A text in the statement that is no geometry is a mistake, while one in a record only gives NULL.
        boolean parses = result == ValueType.GEOMETRY && form.parameter(0) == ValueType.TEXT;
        return parses ? Typing.parsed(converted.get(0), call, written.get(0).at()) : call;
    }

    private Expr calendar(Syntax.Apply apply, Binder.Context context) {
        List<Syntax> given = arguments(apply, 2, 2);
        Expr value = binder.bind(given.get(1), context);
        boolean truncates = apply.function().equals("DATE_TRUNC");
        List<String> known = Arrays.stream(TimePart.values())
                .filter(part -> truncates ? part.isUnit() : value.type() != ValueType.INTERVAL || part.isOfInterval())
                .map(Enum::name)
                .toList();
        String part = (given.get(0) instanceof Syntax.Name name ? name.dotted() : Binder.word(given.get(0)))
                .toUpperCase(Locale.ROOT);
        if (!known.contains(part)) {
            throw given.get(0)
                    .at()
                    .error(apply.function() + " has no part '" + Excerpt.of(part) + "'." + Nearest.hint(part, known));
        }
        return call(forms(apply), List.of(value, Binder.constant(part)), List.of(given.get(1), given.get(0)));
    }

    private Expr geohash(Syntax.Apply apply, Binder.Context context) {
        binder.spend(PARTS_OF_GEOHASH, apply.at());
        if (!(arguments(apply, 2, 2).get(1) instanceof Syntax.Literal literal
                && literal.value() instanceof Long length
                && length >= 1
                && length <= 12)) {
            throw apply.at()
                    .error(
                            "GEOHASH takes a point or the alias of a stream, and a length from 1 to 12, as in GEOHASH(t, 7)");
        }
        return registered(apply, context);
    }
}
