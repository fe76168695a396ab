package io.geosieve.testbed;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Random expressions of a given type, in the notation of {@link Dialect}. Every number is a multiple of a small power of two, so
 * that sums are exact in any order, and two engines agree on what is equal.
 */
final class RandomExpressions {
    enum Type {
        INTEGER,
        DOUBLE,
        TEXT,
        TIME,
        BOOLEAN
    }

    record Term(String sql, Type type) {}

    private static final Pattern HOLE = Pattern.compile("#(.)");

    private final Random random;
    private final List<Term> columns;
    private final Function<Type, String> subquery;

    /** {@code subquery} gives a query of one column, or is null where none may stand. */
    RandomExpressions(Random random, List<Term> columns, Function<Type, String> subquery) {
        this.random = random;
        this.columns = columns;
        this.subquery = subquery;
    }

    Term column() {
        return columns.get(random.nextInt(columns.size()));
    }

    /** A literal if there is no column of the type. */
    String column(Type type) {
        List<Term> fitting =
                columns.stream().filter(column -> column.type() == type).toList();
        return fitting.isEmpty()
                ? literal(type)
                : fitting.get(random.nextInt(fitting.size())).sql();
    }

    String literal(Type type) {
        return switch (type) {
            case INTEGER -> String.valueOf(random.nextInt(5));
            case DOUBLE -> random.nextInt(12) / 2.0 + "‹::DOUBLE›";
            case TEXT -> pick("'cab'", "'car'", "'bus'", "'west'", "'a'");
            case TIME -> "TIMESTAMP '2024-01-01 00:%02d:00'".formatted(random.nextInt(60));
            case BOOLEAN -> pick("TRUE", "TRUE", "FALSE");
        };
    }

    String of(Type type, int depth) {
        if (type != Type.BOOLEAN && (depth <= 0 || random.nextInt(3) == 0)) {
            return random.nextInt(6) == 0 ? literal(type) : column(type);
        }
        if (subquery != null && random.nextInt(12) == 0) {
            return type == Type.BOOLEAN ? membership() : "(" + subquery.apply(type) + " ORDER BY 1 LIMIT 1)";
        }
        return compound(type, depth);
    }

    /** Never a bare literal, which GROUP BY and ORDER BY would take for a position. */
    String compound(Type type, int depth) {
        if (depth > 0 && random.nextInt(5) == 0) {
            return fill(type, depth, """
                    COALESCE(#=, #=); NULLIF(#=, #=); GREATEST(#=, #=); LEAST(#=, #=); CASE WHEN #b THEN #= END;
                    CASE WHEN #b THEN #= ELSE #= END; CASE #i WHEN 1 THEN #= WHEN 2 THEN #= END""");
        }
        if (type == Type.BOOLEAN && (depth <= 0 || random.nextBoolean())) {
            return test(depth);
        }
        String forms = switch (type) {
            case INTEGER -> """
                    (#i + #i); (#i - #i); (#i * 2); (#i % 3); (- ABS(#i)); MOD(#i, ‹NULLIF(›#i‹, 0)›); LENGTH(#s);
                    STRPOS(#s, 'a'); EXTRACT(MINUTE FROM #t); CAST(#b AS BIGINT); CAST(FLOOR(#d) AS BIGINT)""";
            case DOUBLE ->
                """
                    (#d + #d); (#d - #i); (#d * #i); (#i / 2); (#d % 2); ABS(#d); ROUND(#d); CEIL(#d); TRUNC(#d);
                    CAST(#i AS DOUBLE); COALESCE(#d, #i); EXTRACT(EPOCH FROM #t - #t);
                    """ + String.join("; ", exact("#d / ‹NULLIF(›#i‹, 0)›"), exact("SQRT(ABS(#d))"), exact("SIN(#d)"));
            case TEXT -> """
                    UPPER(#s); REVERSE(#s); (#s || #s); CONCAT(#s, #i); CONCAT_WS('-', #s, #s); LEFT(#s, #i);
                    RIGHT(#s, 2); SUBSTRING(#s, 2, 2); REPLACE(#s, 'a', 'oo'); LPAD(#s, 4, '*'); TRIM(#s, 'c');
                    SPLIT_PART(#s, 'a', 2); ('n' || CAST(#i AS VARCHAR))""";
            case TIME ->
                "(#t + INTERVAL '5' MINUTE); (#t - INTERVAL '90' SECOND); DATE_TRUNC('hour', #t); DATE_TRUNC('minute', #t)";
            case BOOLEAN -> "(#b AND #b); (#b OR #b); (#b OR #b); (NOT #b)";
        };
        return fill(type, depth, forms);
    }

    private String test(int depth) {
        Term column = column();
        String left = column.type() == Type.BOOLEAN || random.nextInt(3) > 0 ? column.sql() : of(column.type(), depth);
        return "(" + left
                + switch (random.nextInt(5)) {
                    case 0 -> pick(" IS NULL", " IS NOT NULL", " IS NOT NULL");
                    case 1 ->
                        switch (column.type()) {
                            case BOOLEAN -> "";
                            case TEXT -> pick(" LIKE 'ca_'", " NOT LIKE '%s%'", " IN ('cab', 'bus', 'west')");
                            case TIME -> " > " + literal(Type.TIME);
                            default ->
                                pick(" IN (1, 2, NULL)", " NOT IN (0, 3)", " BETWEEN 1 AND 4", " NOT BETWEEN 1 AND 2");
                        };
                    default ->
                        pick(" = ", " <> ", " <> ", " < ", " <= ", " > ", " >= ", " IS DISTINCT FROM ")
                                + other(left, column.type(), depth);
                }
                + ")";
    }

    /** A value is not compared with itself, since too many results would then be empty. */
    private String other(String left, Type type, int depth) {
        String right = type == Type.BOOLEAN ? column(type) : of(type, depth - 1);
        return right.equals(left) ? literal(type) : right;
    }

    private String membership() {
        Term column = column();
        return "(" + pick(column.sql() + " IN", column.sql() + " IN", column.sql() + " NOT IN", "EXISTS", "NOT EXISTS")
                + " (" + subquery.apply(column.type()) + "))";
    }

    /** {@code over} is empty, or makes it a window function. */
    Term aggregate(String over) {
        String tail = (random.nextInt(4) == 0 ? " FILTER (WHERE " + of(Type.BOOLEAN, 0) + ")" : "") + over;
        Term any = column();
        String number = of(pick(Type.INTEGER, Type.DOUBLE), 1);
        return switch (random.nextInt(over.isEmpty() ? 10 : 6)) {
            case 0 -> new Term("COUNT(" + pick("*", any.sql()) + ")" + tail, Type.INTEGER);
            case 1, 2 -> new Term("SUM(" + number + ")" + tail + "‹::DOUBLE›", Type.DOUBLE);
            case 3, 4 ->
                any.type() == Type.BOOLEAN
                        ? new Term("COUNT(*)" + tail, Type.INTEGER)
                        : new Term(pick("MIN(", "MAX(") + any.sql() + ")" + tail, any.type());
            case 5 -> new Term(exact("AVG(" + number + ")" + tail), Type.DOUBLE);
            case 6 -> new Term("COUNT(DISTINCT " + any.sql() + ")" + tail, Type.INTEGER);
            case 7 -> new Term(exact(pick("MEDIAN(", "STDDEV(", "VAR_POP(") + number + ")" + tail), Type.DOUBLE);
            case 8 ->
                new Term(
                        exact("PERCENTILE_CONT(0.85) WITHIN GROUP (ORDER BY " + number + pick("", " DESC") + ")"
                                + tail),
                        Type.DOUBLE);
            // The value follows from the key, so that it does not matter which of two equal keys wins.
            default ->
                new Term(
                        "%s(CONCAT('n', %2$s), %2$s)".formatted(pick("MIN_BY", "MAX_BY"), column(Type.INTEGER)) + tail,
                        Type.TEXT);
        };
    }

    /** Cuts a result to sixteenths. The odd offset keeps fractions such as 3/4 away from the steps. */
    private static String exact(String number) {
        return "(FLOOR(" + number + " * 16 + 0.1234567) / 16)";
    }

    /** Picks one of the forms. In it #i, #d, #s, #t and #b stand for an expression of each type, and #= for one of the given type. */
    private String fill(Type type, int depth, String forms) {
        return HOLE.matcher(pick(forms.split(";\\s")))
                .replaceAll(hole -> Matcher.quoteReplacement(of(
                        hole.group(1).equals("=") ? type : Type.values()["idstb".indexOf(hole.group(1))], depth - 1)));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
