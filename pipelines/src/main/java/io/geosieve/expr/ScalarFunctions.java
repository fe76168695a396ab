package io.geosieve.expr;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The registry of scalar functions. A new function is one entry in the list of its family. */
public final class ScalarFunctions {
    /**
     * A family is loaded only when a search gets to it, since linking its lambdas takes milliseconds. The first is all that
     * a plain spatial join needs. All forms of a name are in one family.
     */
    private enum Family {
        PREDICATES,
        NUMBERS,
        TIMES,
        TEXTS,
        CHOICES,
        GEOMETRY;

        List<ScalarFunction> entries() {
            return switch (this) {
                case PREDICATES -> SpatialPredicates.ALL;
                case NUMBERS -> NumberFunctions.ALL;
                case TIMES -> TimeFunctions.ALL;
                case TEXTS -> TextFunctions.ALL;
                case CHOICES -> ChoiceFunctions.ALL;
                case GEOMETRY -> GeometryFunctions.ALL;
            };
        }
    }

    private ScalarFunctions() {}

    /** The forms that a query may call by a name in upper case; none if there is no such function. */
    public static List<ScalarFunction> named(String name) {
        return forms(name).stream().filter(form -> !form.takesCoordinates()).toList();
    }

    /** For a message. Operators such as {@code ||} are left out. */
    public static SortedSet<String> names() {
        SortedSet<String> names = new TreeSet<>();
        for (Family family : Family.values()) {
            family.entries().forEach(entry -> names.addAll(entry.names()));
        }
        names.removeIf(name -> !name.matches("\\w++"));
        return names;
    }

    /**
     * Puts the two numbers in the place of each {@code ST_POINT} among the arguments, if the function has a form for that.
     * No geometry is then made for each row.
     */
    public static Expr.Call withCoordinates(Expr.Call call) {
        List<Expr> numbers = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            numbers.addAll(
                    argument instanceof Expr.Call point && point.is(Expr.Call.POINT)
                            ? point.arguments()
                            : List.of(argument));
        }
        return forms(call.name()).stream().anyMatch(form -> form.takesCoordinates() && form.fits(numbers))
                ? call.withArguments(numbers)
                : call;
    }

    static Kernel kernel(Expr.Call call, ZoneId zone) {
        for (ScalarFunction form : forms(call.name())) {
            if (form.fits(call.arguments())) {
                return form.kernel(call, zone);
            }
        }
        throw new IllegalArgumentException("no function fits " + call);
    }

    private static List<ScalarFunction> forms(String name) {
        List<ScalarFunction> forms = new ArrayList<>();
        for (Family family : Family.values()) {
            for (ScalarFunction entry : family.entries()) {
                if (entry.names().contains(name)) {
                    forms.add(entry);
                }
            }
            if (!forms.isEmpty()) {
                break;
            }
        }
        return forms;
    }
}
