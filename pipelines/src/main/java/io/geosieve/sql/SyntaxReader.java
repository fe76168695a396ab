package io.geosieve.sql;

import io.geosieve.error.UsageException;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.options.Quantities;
import io.geosieve.sql.grammar.SqlParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of an expression into {@link Syntax}. */
final class SyntaxReader {
    /** Each operator in a chain such as a + b + c is a level too. */
    private static final int DEEPEST = 200;

    private static final Pattern PLURAL = Pattern.compile("s$");
    private static final Pattern DURATION = Pattern.compile("\\s*+([\\d.]++)\\s*+([a-z]++)\\s*+");
    private static final Map<String, String> UNITS = new TreeMap<>(
            Map.of("millisecond", "ms", "second", "s", "minute", "m", "hour", "h", "day", "d", "week", "w"));

    private final QueryReader queries;

    /** The named windows of the SELECT in hand, by lower-case name. */
    private Map<String, Syntax.Frame> windows = Map.of();

    private int depth;

    SyntaxReader(QueryReader queries) {
        this.queries = queries;
    }

    static UsageException tooDeep(Place at) {
        return at.error("the expression is nested too deeply, or chains too many operators");
    }

    static Place place(ParserRuleContext context) {
        return StrictParser.place(context.getStart());
    }

    static String name(ParserRuleContext name) {
        Token token = name.getStop();
        return token.getType() == SqlParser.QUOTED ? Spelling.unquoted(token.getText()) : token.getText();
    }

    static String text(TerminalNode string) {
        return Spelling.unquoted(string.getText());
    }

    /** Of tokens such as {@code INTERVAL '1' MINUTE}, {@code '1 minute'} or {@code 10s}. */
    static Duration duration(ParserRuleContext context) {
        String text = context.children.stream()
                .map(child -> child.getText().toLowerCase(Locale.ROOT).replace("'", ""))
                .filter(word -> !word.equals("interval"))
                .collect(Collectors.joining(" "));
        Matcher parts = DURATION.matcher(text);
        if (!parts.matches() || text.length() > 60) {
            throw place(context).error("a duration is a number and a unit, as in INTERVAL '10' SECOND");
        }
        String unit = UNITS.containsValue(parts.group(2))
                ? parts.group(2)
                : UNITS.get(PLURAL.matcher(parts.group(2)).replaceFirst(""));
        if (unit == null) {
            throw place(context)
                    .error(parts.group(2) + " is no unit of a duration."
                            + Nearest.hint(parts.group(2), UNITS.keySet()));
        }
        return place(context).check(() -> Quantities.duration(parts.group(1) + unit));
    }

    List<Syntax> expressions(SqlParser.@Nullable ExpressionsContext list) {
        return list == null
                ? List.of()
                : list.expression().stream().map(this::expression).toList();
    }

    List<Syntax.Order> order(SqlParser.@Nullable OrderByContext list) {
        return list == null
                ? List.of()
                : list.order().stream()
                        .map(by -> new Syntax.Order(expression(by.expression()), by.DESC() != null, by.FIRST() != null))
                        .toList();
    }

    /** Reads a SELECT, in which these windows are known. */
    <T> T withWindows(List<SqlParser.NamedFrameContext> named, Supplier<T> reading) {
        Map<String, Syntax.Frame> outer = windows;
        windows = new HashMap<>();
        named.forEach(each -> windows.put(name(each.name()).toLowerCase(Locale.ROOT), frame(each.frame())));
        T read = reading.get();
        windows = outer;
        return read;
    }

    Syntax expression(SqlParser.ExpressionContext context) {
        List<Syntax> alternatives = new ArrayList<>();
        for (SqlParser.ConjunctionContext conjunction : context.conjunction()) {
            List<Syntax> conditions = new ArrayList<>();
            for (SqlParser.NegationContext negation : conjunction.negation()) {
                Syntax condition = predicate(negation.predicate());
                conditions.add(
                        negation.NOT().size() % 2 == 0
                                ? condition
                                : Syntax.Apply.of("NOT", place(negation), condition));
            }
            alternatives.add(joined("AND", conditions));
        }
        return joined("OR", alternatives);
    }

    private static Syntax joined(String operator, List<Syntax> parts) {
        return parts.size() == 1
                ? parts.get(0)
                : new Syntax.Apply(operator, parts, parts.get(0).at());
    }

    private Syntax predicate(SqlParser.PredicateContext context) {
        return context.OF() == null
                ? test(context)
                : Syntax.Apply.of("AS OF", StrictParser.place(context.AS().getSymbol()), test(context));
    }

    private Syntax test(SqlParser.PredicateContext context) {
        Syntax left = sum(context.sum());
        SqlParser.TestContext test = context.test();
        if (test == null) {
            return left;
        }
        List<Syntax> arguments = new ArrayList<>(List.of(left));
        test.getRuleContexts(SqlParser.SumContext.class).forEach(sum -> arguments.add(sum(sum)));
        String operator = "IS NULL";
        if (test instanceof SqlParser.ComparisonContext comparison) {
            operator = comparison.operator.getText();
        } else if (test instanceof SqlParser.BetweenContext) {
            operator = "BETWEEN";
        } else if (test instanceof SqlParser.InContext in) {
            if (in.query() != null) {
                Syntax among =
                        new Syntax.Subquery(Syntax.Subquery.Kind.IN, queries.query(in.query()), left, place(test));
                return in.NOT() == null ? among : Syntax.Apply.of("NOT", place(test), among);
            }
            operator = "IN";
            arguments.addAll(expressions(in.expressions()));
        } else if (test instanceof SqlParser.IsDistinctContext) {
            operator = "IS DISTINCT FROM";
        } else if (test instanceof SqlParser.LikeContext like) {
            operator = like.ILIKE() == null ? "LIKE" : "ILIKE";
            arguments.add(new Syntax.Literal(like.STRING() == null ? "" : text(like.STRING()), place(test)));
        }
        Syntax tested = new Syntax.Apply(operator, arguments, place(test));
        return test.getToken(SqlParser.NOT, 0) == null ? tested : Syntax.Apply.of("NOT", place(test), tested);
    }

    private Syntax sum(SqlParser.SumContext sum) {
        return chain(
                sum.terms(),
                sum.operators,
                terms -> chain(
                        terms.product(),
                        terms.operators,
                        product -> chain(product.signed(), product.operators, this::signed)));
    }

    private <C extends ParserRuleContext> Syntax chain(
            List<C> operands, List<Token> operators, Function<C, Syntax> reading) {
        depth += operands.size();
        if (depth > DEEPEST) {
            throw tooDeep(place(operands.get(0)));
        }
        Syntax result = reading.apply(operands.get(0));
        for (int i = 0; i < operators.size(); i++) {
            result = Syntax.Apply.of(
                    operators.get(i).getText(),
                    StrictParser.place(operators.get(i)),
                    result,
                    reading.apply(operands.get(i + 1)));
        }
        depth -= operands.size();
        return result;
    }

    private Syntax signed(SqlParser.SignedContext context) {
        boolean negative = context.signs.stream()
                                .filter(sign -> sign.getText().equals("-"))
                                .count()
                        % 2
                == 1;
        Place at = place(context);
        if (context.types.size() + depth > DEEPEST) {
            throw tooDeep(at);
        }
        if (context.types.isEmpty()
                && context.primary() instanceof SqlParser.LiteralContext literal
                && literal.NUMBER() != null) {
            return new Syntax.Literal(number((negative ? "-" : "") + literal.getText(), at), at);
        }
        Syntax value = primary(context.primary());
        for (SqlParser.CastTypeContext type : context.types) {
            value = Syntax.Apply.of("CAST", at, value, new Syntax.Literal(type.getText(), place(type)));
        }
        return negative ? Syntax.Apply.of("-", at, new Syntax.Literal(0L, at), value) : value;
    }

    static Number number(String text, Place at) {
        if (text.matches("-?\\d++")) {
            try {
                return Long.valueOf(text);
            } catch (NumberFormatException e) {
                throw at.error("this integer has over 64 bits. Compare such ids as text, in quotes");
            }
        }
        double number = Double.parseDouble(text);
        if (Double.isInfinite(number)) {
            throw at.error("this number is too large");
        }
        return number;
    }

    private Syntax primary(SqlParser.PrimaryContext context) {
        Place at = place(context);
        if (context instanceof SqlParser.LiteralContext literal) {
            return new Syntax.Literal(
                    literal.STRING() != null
                            ? text(literal.STRING())
                            : literal.NULL() != null ? null : Boolean.valueOf(literal.TRUE() != null),
                    at);
        } else if (context instanceof SqlParser.TimeContext time) {
            return Syntax.Apply.of("TIMESTAMP", at, new Syntax.Literal(text(time.STRING()), at));
        } else if (context instanceof SqlParser.IntervalContext) {
            return new Syntax.Interval(duration(context), at);
        } else if (context instanceof SqlParser.CaseContext choice) {
            return choice(choice);
        } else if (context instanceof SqlParser.CastContext cast) {
            String type = cast.type().name().getText()
                    + (cast.type().WORD() == null
                            ? ""
                            : " " + cast.type().WORD().getText());
            return Syntax.Apply.of(
                    "CAST", at, expression(cast.expression()), new Syntax.Literal(type, place(cast.type())));
        } else if (context instanceof SqlParser.ExtractContext extract) {
            return Syntax.Apply.of(
                    "EXTRACT",
                    at,
                    new Syntax.Literal(name(extract.name()), place(extract.name())),
                    expression(extract.expression()));
        } else if (context instanceof SqlParser.CallContext call) {
            return call(call);
        } else if (context instanceof SqlParser.SubqueryContext subquery) {
            return new Syntax.Subquery(
                    subquery.EXISTS() == null ? Syntax.Subquery.Kind.VALUE : Syntax.Subquery.Kind.EXISTS,
                    queries.query(subquery.query()),
                    null,
                    at);
        } else if (context instanceof SqlParser.ColumnContext column) {
            return new Syntax.Name(
                    column.name().stream().map(SyntaxReader::name).toList(), at);
        }
        return expression(((SqlParser.NestedContext) context).expression());
    }

    /** What an aggregate is ordered by becomes an argument: the first after WITHIN GROUP, else the last. FILTER wraps the call. */
    private Syntax call(SqlParser.CallContext call) {
        Place at = place(call);
        String name = call.function().getText().toUpperCase(Locale.ROOT);
        Functions.checkName(name, call.DISTINCT() != null, at);
        List<Syntax> arguments = new ArrayList<>(
                call.star == null ? expressions(call.expressions()) : List.of(new Syntax.Star(null, at)));
        String function = name + (call.DISTINCT() == null ? "" : " DISTINCT");
        for (SqlParser.OrderByContext list : call.orderBy()) {
            List<Syntax.Order> order = order(list);
            if (order.size() > 1 || call.orderBy().size() > 1) {
                throw place(list).error("an aggregate is ordered by one expression");
            }
            arguments.add(
                    list.equals(call.within) ? 0 : arguments.size(),
                    order.get(0).by());
            function += (list.equals(call.within) ? " WITHIN GROUP" : " ORDER BY")
                    + (order.get(0).descending() ? " DESC" : "");
        }
        Syntax.Apply apply = new Syntax.Apply(function, arguments, at);
        Syntax filter = call.filter == null ? null : expression(call.filter);
        if (call.OVER() != null) {
            return new Syntax.Over(apply, filter, call.over == null ? frame(call.frame()) : window(call.over), at);
        }
        return filter == null ? apply : Syntax.Apply.of("FILTER", at, apply, filter);
    }

    private Syntax.Frame window(SqlParser.NameContext name) {
        Syntax.Frame known = windows.get(name(name).toLowerCase(Locale.ROOT));
        if (known == null) {
            throw place(name)
                    .error("there is no window " + Excerpt.of(name(name)) + "."
                            + Nearest.hint(name(name), windows.keySet()));
        }
        return known;
    }

    private Syntax.Frame frame(SqlParser.FrameContext frame) {
        Syntax.Frame base = frame.base == null ? new Syntax.Frame(List.of(), List.of(), null) : window(frame.base);
        if ((frame.base != null && frame.PARTITION() != null)
                || (frame.orderBy() != null && !base.order().isEmpty())
                || (frame.unit != null && base.edges() != null)) {
            throw place(frame).error("this can only add an ORDER BY or a frame that its window lacks");
        }
        List<Syntax.Edge> edges = frame.edge().stream()
                .map(edge -> new Syntax.Edge(
                        edge.CURRENT() != null ? 0 : edge.PRECEDING() != null ? -1 : 1,
                        edge.signed() == null ? null : signed(edge.signed())))
                .toList();
        return new Syntax.Frame(
                frame.PARTITION() == null ? base.partition() : expressions(frame.expressions()),
                frame.orderBy() == null ? base.order() : order(frame.orderBy()),
                edges.isEmpty()
                        ? base.edges()
                        : new Syntax.Edges(
                                frame.ROWS() != null,
                                edges.get(0),
                                edges.size() > 1 ? edges.get(1) : new Syntax.Edge(0, null)));
    }

    private Syntax choice(SqlParser.CaseContext context) {
        Syntax subject = context.subject == null ? null : expression(context.subject);
        List<Syntax> parts = new ArrayList<>();
        for (SqlParser.BranchContext branch : context.branch()) {
            Syntax when = expression(branch.expression(0));
            parts.add(subject == null ? when : Syntax.Apply.of("=", when.at(), subject, when));
            parts.add(expression(branch.expression(1)));
        }
        parts.add(context.otherwise == null ? new Syntax.Literal(null, place(context)) : expression(context.otherwise));
        Syntax choice = new Syntax.Apply("CASE", parts, place(context));
        // Each branch repeats the subject, so nested subjects would multiply.
        if (subject != null && size(choice) > Binder.MOST_PARTS) {
            throw Binder.tooLarge(choice.at());
        }
        return choice;
    }

    private static long size(Syntax syntax) {
        return syntax instanceof Syntax.Apply apply
                ? 1 + apply.arguments().stream().mapToLong(SyntaxReader::size).sum()
                : 1;
    }
}
