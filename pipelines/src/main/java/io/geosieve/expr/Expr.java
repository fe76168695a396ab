package io.geosieve.expr;

import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression whose names and types are settled. No expression fails: what has no value is NULL. */
public sealed interface Expr extends Serializable {
    ValueType type();

    /** Every input that it reads, with repeats. */
    default Stream<Input> inputs() {
        return collectInputs(new ArrayList<>()).stream();
    }

    private List<Input> collectInputs(List<Input> inputs) {
        if (this instanceof Call call) {
            for (Expr argument : call.arguments()) {
                argument.collectInputs(inputs);
            }
        } else if (this instanceof Input input) {
            inputs.add(input);
        }
        return inputs;
    }

    /** True where all the conditions are; null if there is none. */
    static @Nullable Expr allOf(List<Expr> conditions) {
        if (conditions.size() < 2) {
            return conditions.isEmpty() ? null : conditions.get(0);
        }
        return new Call(Operation.AND, List.copyOf(conditions), ValueType.BOOLEAN);
    }

    /** The conditions that AND joins; none for null. */
    static List<Expr> conjuncts(@Nullable Expr condition) {
        return condition instanceof Call call && call.operator() == Operation.AND
                ? call.arguments().stream()
                        .flatMap(part -> conjuncts(part).stream())
                        .toList()
                : Stream.ofNullable(condition).toList();
    }

    /** The value is one that a cell of a row may have. */
    record Constant(@Nullable Object value, ValueType type) implements Expr {}

    /** Stands for a constant in a prepared query, which is given before the plan is finished. {@code mark} tells which. */
    record Parameter(int mark, ValueType type) implements Expr {}

    /**
     * A column of a relation.
     *
     * @param relation the number of the plan's node that makes it
     * @param source says what {@code name} and {@code index} mean
     */
    record Input(int relation, Source source, String name, int index, ValueType type) implements Expr {
        public static Input of(int relation, Source source, ValueType type) {
            return new Input(relation, source, "", 0, type);
        }

        public Field field() {
            return new Field(name, type);
        }

        /** The same column, read as another type. */
        public Input as(ValueType other) {
            return new Input(relation, source, name, index, other);
        }
    }

    /** The name is that of the operator, or for {@link Operation#FUNCTION} that of the function in upper case. */
    record Call(Operation operator, String name, List<Expr> arguments, ValueType type) implements Expr {
        /** The function that makes a point of two numbers. */
        public static final String POINT = "ST_POINT";

        public Call(Operation operator, List<Expr> arguments, ValueType type) {
            this(operator, operator.name(), arguments, type);
            if (operator == Operation.FUNCTION) {
                throw new IllegalArgumentException("a function needs its name");
            }
        }

        public static Call of(Operation operator, ValueType type, Expr... arguments) {
            return new Call(operator, List.of(arguments), type);
        }

        /** Of an entry of {@link ScalarFunctions}, with arguments that already have its types. */
        public static Call function(String name, ValueType type, List<Expr> arguments) {
            return new Call(Operation.FUNCTION, name, List.copyOf(arguments), type);
        }

        public static Call point(Expr lon, Expr lat) {
            return function(POINT, ValueType.GEOMETRY, List.of(lon, lat));
        }

        /** Of a function with several names, only the first counts. */
        public boolean is(String sqlName) {
            return name.equalsIgnoreCase(sqlName);
        }

        public Call withArguments(List<Expr> others) {
            return new Call(operator, name, List.copyOf(others), type);
        }
    }
}
