package io.geosieve.operator;

import static java.util.Objects.requireNonNull;

import io.geosieve.expr.Evaluator;
import io.geosieve.geo.Layer;
import io.geosieve.plan.FunctionCall;
import io.geosieve.plan.TableFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** What a {@link FunctionCall} also is, so that the runtime can run it without knowing which function it calls. */
public interface FunctionOperators {
    /**
     * What all its operators on a member need of the layers, which they find in their {@link StaticData}. It is asked again
     * when a layer is replaced.
     */
    default Object prepare(Function<String, Layer> layers, UnaryOperator<String> versions) {
        return this;
    }

    /** Of a call with a key: that key for the input's rows, as a text. It is NULL for a row that has none. */
    default Evaluator keys(ColumnSource input) {
        return input.values(requireNonNull(((FunctionCall) this).key()));
    }

    Operator newOperator(TableFunction node, ColumnSource input, OperatorContext context);
}
