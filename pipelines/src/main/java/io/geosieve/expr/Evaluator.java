package io.geosieve.expr;

import io.geosieve.data.Series;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Computes an expression for the current rows of its inputs. For one thread. */
@FunctionalInterface
public interface Evaluator {
    /** The values of the first rows. They are only to be read, and only until the next call. */
    Series evaluate(int rows);

    /** {@code inputs} is asked once for each input, now. The zone is that of the calendar and of times as text. */
    static Evaluator of(Expr expr, Function<Expr.Input, Evaluator> inputs, ZoneId zone) {
        if (expr instanceof Expr.Input input) {
            return inputs.apply(input);
        }
        if (expr instanceof Expr.Constant constant) {
            return new Repeated(constant.value());
        }
        Expr.Call call = (Expr.Call) expr;
        Kernel kernel = Kernel.of(call, zone);
        Evaluators arguments = new Evaluators(Kernel.variables(call), inputs, zone);
        Series out = new Series();
        return rows -> {
            kernel.apply(arguments.evaluate(rows), out.reserve(rows), rows);
            return out;
        };
    }

    /** The value of an expression that has no input. */
    static @Nullable Object constant(Expr expr, ZoneId zone) {
        return of(
                        expr,
                        input -> {
                            throw new IllegalArgumentException("not constant: " + input);
                        },
                        zone)
                .evaluate(1)
                .get(0, zone);
    }
}
