package io.geosieve.sql;

import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Operation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Settles the names and types of expressions. */
final class Binder {
    /** Each part of an expression holds a batch of values on every thread. */
    static final int MOST_PARTS = 5000;

    private static final Expr NULL = new Expr.Constant(null, ValueType.ANY);

    /** What is valid in a clause besides the columns. */
    interface Context {
        /** Names that come before those of columns, in lower case. */
        Map<String, Expr> names();

        Expr aggregate(Syntax.Apply call);

        Expr over(Syntax.Over call);
    }

    /** The context of a WHERE, the only clause in which parameters stay open. */
    static final Context WHERE = ofRecords("WHERE. Test it in HAVING");

    private final Scope scope;
    private final Typing typing;

    private int parts;

    Binder(Scope scope) {
        this.scope = scope;
        this.typing = new Typing(scope.zone());
    }

    static UsageException tooLarge(Place at) {
        return at.error("the query's expressions are too large. Use IN for a list, or join a table");
    }

    /** The context of a clause about single records. */
    static Context ofRecords(String clause) {
        return new Context() {
            @Override
            public Map<String, Expr> names() {
                return Map.of();
            }

            @Override
            public Expr aggregate(Syntax.Apply call) {
                throw call.at().error("an aggregate cannot stand in " + clause);
            }

            @Override
            public Expr over(Syntax.Over call) {
                throw WindowFunctions.misplaced(call.at(), clause);
            }
        };
    }

    Typing typing() {
        return typing;
    }

    Scope scope() {
        return scope;
    }

    Expr bind(Syntax syntax, ValueType type, Context context) {
        return typing.as(bind(syntax, context), type, syntax.at());
    }

    Expr bind(Syntax syntax, Context context) {
        spend(1, syntax.at());
        if (syntax instanceof Syntax.Literal literal) {
            return read(literal);
        }
        if (scope.isNow(syntax)
                && !(syntax instanceof Syntax.Name && context.names().containsKey("now"))) {

            return new Expr.Constant(
                    Instant.ofEpochMilli(scope.analysis().readClock(syntax.at()).toEpochMilli())
                            .atZone(scope.zone())
                            .toOffsetDateTime(),
                    ValueType.TIME);
        }
        if (syntax instanceof Syntax.Name name) {
            return name(name, context);
        }
        if (syntax instanceof Syntax.Over over) {
            return context.over(over);
        }
        if (syntax instanceof Syntax.Apply apply) {
            return Aggregates.isAggregate(apply) ? context.aggregate(apply) : operator(apply, context);
        }
        if (syntax instanceof Syntax.Subquery subquery) {
            return scope.subqueries().bind(subquery, this, context);
        }
        if (syntax instanceof Syntax.Interval interval) {
            return new Expr.Constant(interval.length(), ValueType.INTERVAL);
        }
        throw syntax.at().error("only COUNT takes *");
    }

    /** Counts an expression that is used once more. */
    Expr reuse(Expr expr, Place at) {
        spend(1, at);
        if (expr instanceof Expr.Call call) {
            call.arguments().stream()
                    .limit(call.operator() == Operation.IN ? 1 : Long.MAX_VALUE)
                    .forEach(argument -> reuse(argument, at));
        }
        return expr;
    }

    void spend(int count, Place at) {
        parts += count;
        if (parts > MOST_PARTS) {
            throw tooLarge(at);
        }
    }

    static Expr constant(@Nullable Object value) {
        return value == null
                ? NULL
                : new Expr.Constant(
                        value,
                        value instanceof Long
                                ? ValueType.INTEGER
                                : value instanceof Double
                                        ? ValueType.NUMBER
                                        : value instanceof Boolean ? ValueType.BOOLEAN : ValueType.TEXT);
    }

    private Expr read(Syntax.Literal literal) {
        scope.analysis().parameters().noteRead(literal);
        return constant(literal.value());
    }

    /** The typed operands of a comparison, with parameters left open unless the comparison is itself a constant. */
    private List<Expr> open(List<Syntax> operands, List<Expr> typed, Context context) {
        if (!context.equals(WHERE)
                || scope.analysis().parameters().equals(OpenParameters.NONE)
                || typed.stream().allMatch(side -> side.inputs().findAny().isEmpty())) {
            return typed;
        }
        return IntStream.range(0, typed.size())
                .mapToObj(i -> scope.analysis().parameters().open(operands.get(i), typed.get(i)))
                .toList();
    }

    private Expr name(Syntax.Name name, Context context) {
        Expr known = context.names().get(name.dotted().toLowerCase(Locale.ROOT));
        if (known != null) {
            return reuse(known, name.at());
        }
        return scope.resolve(name, context.names().keySet());
    }

    private Expr operator(Syntax.Apply apply, Context context) {
        List<Syntax> given = apply.arguments();
        Place at = apply.at();
        return switch (apply.function()) {
            case "+", "-", "*", "/", "%" ->
                new ArithmeticTyping(typing, apply).call(bind(given.get(0), context), bind(given.get(1), context));
            case "=", "<>", "!=", "<", "<=", ">", ">=" ->
                compare(apply.function(), given.get(0), given.get(1), at, context);
            case "AND", "OR", "NOT" ->
                typing.call(
                        Operation.valueOf(apply.function()), ValueType.BOOLEAN, all(given, ValueType.BOOLEAN, context));
            case "BETWEEN" ->
                test(
                        Operation.AND,
                        compare(">=", given.get(0), given.get(1), at, context),
                        compare("<=", given.get(0), given.get(2), at, context));
            case "IS NULL" -> test(Operation.IS_NULL, bind(given.get(0), context));
            case "IS DISTINCT FROM" ->
                typing.fold(Expr.Call.function(
                        apply.function(),
                        ValueType.BOOLEAN,
                        typing.comparable(List.of(bind(given.get(0), context), bind(given.get(1), context)), at)));
            case "ILIKE" ->
                like(
                        all(given, ValueType.TEXT, context).stream()
                                .map(text -> typing.fold(Expr.Call.function("LOWER", ValueType.TEXT, List.of(text))))
                                .toList(),
                        at);
            case "IN" -> in(apply, context);
            case "LIKE" -> like(all(given, ValueType.TEXT, context), at);
            case "CASE" -> choice(apply, context);
            case "TIMESTAMP" -> bind(given.get(0), ValueType.TIME, context);
            case "CAST" ->
                cast(
                        bind(given.get(0), context),
                        Types.named(word(given.get(1)), given.get(1).at()),
                        at);
            default -> new Functions(this).bind(apply, context);
        };
    }

    private Expr cast(Expr value, ValueType type, Place at) {
        if (value.type() == ValueType.TIME && type.isNumeric()) {
            scope.analysis()
                    .objections()
                    .add(
                            at.error(
                                    "CAST cannot make a number of a time. EXTRACT(EPOCH FROM time) gives the seconds since 1970"));
        } else if (EnumSet.of(value.type(), type).equals(EnumSet.of(ValueType.TIME, ValueType.BOOLEAN))) {
            scope.analysis()
                    .objections()
                    .add(at.error("CAST cannot make " + Types.noun(type) + " of " + Types.noun(value.type())));
        } else if (!Typing.mayCast(value.type(), type)) {
            throw at.error("CAST cannot make " + Types.noun(type) + " of " + Types.noun(value.type())
                    + Typing.advice(value.type(), type));
        }
        return typing.cast(value, type);
    }

    private List<Expr> all(List<Syntax> arguments, ValueType type, Context context) {
        return arguments.stream().map(argument -> bind(argument, type, context)).toList();
    }

    private Expr test(Operation operator, Expr... arguments) {
        return typing.call(operator, ValueType.BOOLEAN, arguments);
    }

    static String word(Syntax syntax) {
        return syntax instanceof Syntax.Literal literal && literal.value() instanceof String text ? text : "";
    }

    private Expr compare(String symbol, Syntax left, Syntax right, Place at, Context context) {
        if (symbol.equals("=") && (scope.isNow(left) || scope.isNow(right))) {
            throw TimeLiterals.misplaced(at);
        }
        List<Expr> sides = open(
                List.of(left, right),
                typing.comparable(List.of(bind(left, context), bind(right, context)), at),
                context);
        Operation order = symbol.endsWith("=") ? Operation.LESS_OR_EQUAL : Operation.LESS;
        return switch (symbol) {
            case "=" -> test(Operation.EQUAL, sides.get(0), sides.get(1));
            case "<", "<=" -> test(order, sides.get(0), sides.get(1));
            case ">", ">=" -> test(order, sides.get(1), sides.get(0));
            default -> test(Operation.NOT, test(Operation.EQUAL, sides.get(0), sides.get(1)));
        };
    }

    private Expr in(Syntax.Apply apply, Context context) {
        Syntax subject = apply.arguments().get(0);
        List<Syntax> choices = apply.arguments().subList(1, apply.arguments().size());
        List<Expr> values = new ArrayList<>(List.of(bind(subject, context)));
        choices.forEach(
                choice -> values.add(choice instanceof Syntax.Literal literal ? read(literal) : bind(choice, context)));
        if (values.stream().skip(1).allMatch(Expr.Constant.class::isInstance)) {
            return typing.call(
                    Operation.IN,
                    ValueType.BOOLEAN,
                    open(apply.arguments(), typing.comparable(values, apply.at()), context));
        }
        return typing.call(
                Operation.OR,
                ValueType.BOOLEAN,
                choices.stream()
                        .map(choice -> compare("=", subject, choice, choice.at(), context))
                        .toList());
    }

    private Expr like(List<Expr> arguments, Place at) {
        String escape = String.valueOf(((Expr.Constant) arguments.get(2)).value());
        if (!(arguments.get(1) instanceof Expr.Constant pattern) || escape.codePointCount(0, escape.length()) > 1) {
            throw at.error("LIKE takes a constant pattern, and ESCAPE one character");
        }
        return pattern.value() == null
                ? new Expr.Constant(null, ValueType.BOOLEAN)
                : typing.call(Operation.LIKE, ValueType.BOOLEAN, arguments);
    }

    private Expr choice(Syntax.Apply apply, Context context) {
        List<Expr> bound = new ArrayList<>(
                apply.arguments().stream().map(part -> bind(part, context)).toList());
        IntPredicate isResult = i -> i % 2 == 1 || i == bound.size() - 1;
        ValueType type = typing.common(IntStream.range(0, bound.size())
                .filter(isResult)
                .mapToObj(bound::get)
                .toList());
        for (int i = 0; i < bound.size(); i++) {
            bound.set(
                    i,
                    typing.as(
                            bound.get(i),
                            isResult.test(i) ? type : ValueType.BOOLEAN,
                            apply.arguments().get(i).at()));
        }
        return typing.call(Operation.CASE, type, bound);
    }
}
