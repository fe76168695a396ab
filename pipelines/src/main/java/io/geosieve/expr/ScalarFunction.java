package io.geosieve.expr;

import io.geosieve.data.ValueType;
import java.time.ZoneId;
import java.util.List;

/**
 * One form of a function: an entry of {@link ScalarFunctions}. Several forms may share a name.
 *
 * <p>A parameter of the type ANY takes any value. Where the result is ANY too, all such arguments and the result get one
 * common type. Otherwise the argument is cast to the result's type.
 */
public final class ScalarFunction {
    /** How the parameters are filled. */
    private enum Arity {
        EXACT,
        /** The last parameter may be repeated. */
        REPEATING,
        /** Points come as two numbers each. Only the binder calls this form. */
        COORDINATES
    }

    /** Makes the kernel of one call for one thread. */
    @FunctionalInterface
    interface KernelFactory {
        Kernel create(Expr.Call call, ZoneId zone);
    }

    private final List<String> names;
    private final List<ValueType> parameters;
    private final ValueType result;
    private final KernelFactory kernels;
    private final Arity arity;

    private ScalarFunction(
            List<String> names, List<ValueType> parameters, ValueType result, KernelFactory kernels, Arity arity) {
        this.names = names;
        this.parameters = parameters;
        this.result = result;
        this.kernels = kernels;
        this.arity = arity;
    }

    /** For a kernel that has state, or needs the zone or a constant. Other names follow the first after commas. */
    static ScalarFunction perCall(String names, List<ValueType> parameters, ValueType result, KernelFactory kernels) {
        return new ScalarFunction(List.of(names.split(",")), parameters, result, kernels, Arity.EXACT);
    }

    /** For a kernel that also sees NULL. */
    static ScalarFunction ofBatch(String names, List<ValueType> parameters, ValueType result, Kernel kernel) {
        return perCall(names, parameters, result, (call, zone) -> kernel);
    }

    /** A function that is NULL where any argument is. */
    static ScalarFunction ofRow(String names, List<ValueType> parameters, ValueType result, Kernel.OfRow operation) {
        return ofBatch(names, parameters, result, Kernel.strict(operation));
    }

    ScalarFunction repeating() {
        return new ScalarFunction(names, parameters, result, kernels, Arity.REPEATING);
    }

    ScalarFunction ofCoordinates() {
        return new ScalarFunction(names, parameters, result, kernels, Arity.COORDINATES);
    }

    /** The one that calls bear, in upper case. */
    public String name() {
        return names.get(0);
    }

    public ValueType result() {
        return result;
    }

    public ValueType parameter(int position) {
        return parameters.get(Math.min(position, parameters.size() - 1));
    }

    public int leastArguments() {
        return parameters.size();
    }

    public int mostArguments() {
        return arity == Arity.REPEATING ? Integer.MAX_VALUE : parameters.size();
    }

    /** Whether the arguments have the types of the parameters, or none. */
    public boolean fits(List<Expr> arguments) {
        boolean fits = arguments.size() >= leastArguments() && arguments.size() <= mostArguments();
        for (int i = 0; fits && i < arguments.size(); i++) {
            ValueType wanted = parameter(i);
            ValueType given = arguments.get(i).type();
            fits = wanted == given
                    || wanted == ValueType.ANY
                    || given == ValueType.ANY
                    || (wanted.isNumeric() && given.isNumeric());
        }
        return fits;
    }

    List<String> names() {
        return names;
    }

    boolean takesCoordinates() {
        return arity == Arity.COORDINATES;
    }

    Kernel kernel(Expr.Call call, ZoneId zone) {
        return kernels.create(call, zone);
    }
}
