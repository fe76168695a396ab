package io.geosieve.testbed;

import static java.util.stream.Collectors.joining;

import io.geosieve.testbed.RandomExpressions.Term;
import io.geosieve.testbed.RandomExpressions.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random nested query over {@link RandomTables}, in the notation of {@link Dialect}. It has just one right set of rows. */
final class RandomQuery {
    /** Stands for the stream in a query of {@link #continuous}. */
    static final String STREAM = "the_stream";

    private static final int MOST_ROWS = 1500;
    private static final List<Term> RECORD = List.of(
            new Term("time", Type.TIME),
            new Term("vid", Type.INTEGER),
            new Term("lon", Type.DOUBLE),
            new Term("lat", Type.DOUBLE),
            new Term("k", Type.INTEGER),
            new Term("x", Type.DOUBLE),
            new Term("s", Type.TEXT));
    private static final List<Term> REGION = List.of(new Term("name", Type.TEXT), new Term("code", Type.INTEGER));

    /**
     * A query, or what may follow FROM. {@code rows} is about the most that it gives. If it was made as a timed one, its first column
     * is its event time, and {@code minutes} is the length of its windows or 0.
     */
    private record Relation(String sql, List<Term> columns, int rows, int minutes) {
        Relation as(String text) {
            return new Relation(text, columns, rows, minutes);
        }

        List<Term> columnsOf(String alias) {
            return columns.stream()
                    .map(column -> new Term(alias + "." + column.sql(), column.type()))
                    .toList();
        }
    }

    /** What a FROM is for, which limits its joins. */
    private enum Purpose {
        ROWS,
        /** No RIGHT JOIN of a layer as the only join, whose groups differ from standard SQL on purpose. */
        GROUPS,
        /** No join that makes a row without a time. */
        TIMED
    }

    private final Random random;
    private final boolean continuous;
    private final List<String> definitions = new ArrayList<>();
    private final List<Relation> named = new ArrayList<>();
    private int aliases;

    private RandomQuery(long seed, boolean continuous) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.continuous = continuous;
    }

    /** Its rows have an order if it ends in a semicolon. */
    static String bounded(long seed) {
        RandomQuery generator = new RandomQuery(seed, false);
        Relation query = generator.query(1 + generator.random.nextInt(3), null);
        return generator.with(
                generator.chance(3)
                        ? "SELECT * FROM (" + query.sql() + ") q" + generator.orderByAll(query) + ";"
                        : query.sql());
    }

    /** An aggregate over windows, which can run on an endless stream. It may use what DuckDB does not have. */
    static String continuous(long seed) {
        RandomQuery generator = new RandomQuery(seed, true);
        return generator.with(generator.windows(1 + generator.random.nextInt(3)).sql());
    }

    private String with(String query) {
        return definitions.isEmpty() ? query : "WITH " + String.join(",\n", definitions) + "\n" + query;
    }

    /** {@code types} are those of its columns, or null for any. */
    private Relation query(int depth, List<Type> types) {
        if (types == null && !continuous && chance(5)) {
            return windows(depth);
        }
        Relation query = select(depth, types);
        if (chance(6)) {
            Relation other = select(depth - 1, types(query));
            query = new Relation(
                    query.sql() + pick(" UNION ", " UNION ALL ") + other.sql(),
                    query.columns(),
                    query.rows() + other.rows(),
                    0);
        }
        return types == null && chance(5)
                ? query.as(query.sql() + orderByAll(query) + " LIMIT " + (1 + random.nextInt(9)))
                : query;
    }

    private Relation select(int depth, List<Type> types) {
        boolean grouped = chance(3);
        boolean distinct = chance(7);
        Relation from = from(relation(depth - 1), "", depth, grouped || distinct ? Purpose.GROUPS : Purpose.ROWS);
        String tail = where(from, depth);
        List<Term> visible = from.columns();
        if (grouped) {
            List<Term> keys = keys(from);
            visible = withAggregates(keys, from);
            tail += (keys.isEmpty() ? "" : " GROUP BY " + list(keys)) + having(visible, depth);
        }
        List<Term> items = items(visible, depth, types);
        if (grouped) {
            // Without any, a query that has no keys would not be an aggregate.
            Term last = visible.get(visible.size() - 1);
            Type type = items.get(0).type();
            items.set(
                    0,
                    type == last.type()
                            ? last
                            : new Term(
                                    "CASE WHEN " + last.sql() + " IS NOT NULL THEN "
                                            + items.get(0).sql() + " END",
                                    type));
        }
        if (types == null && chance(4)) {
            items.add(windowFunction(visible));
        }
        return result("SELECT " + (distinct ? "DISTINCT " : ""), List.of(), items, from, tail, 0);
    }

    private Relation relation(int depth) {
        if (!named.isEmpty() && chance(8)) {
            return named.get(random.nextInt(named.size()));
        }
        if (depth > 0 && !chance(4)) {
            Relation query = query(depth, null);
            Relation relation = nest(query);
            if (!relation.sql().startsWith("(")) {
                named.add(relation);
            }
            return relation;
        }
        return switch (random.nextInt(7)) {
            case 0 -> new Relation(pick("zones", "bands"), REGION, 4, 0);
            case 1 -> values();
            case 2, 3 -> new Relation("lookup", RECORD.subList(4, 7), 8, 0);
            default -> new Relation(pick("typed", "untyped"), RECORD, 24, 0);
        };
    }

    private Relation nest(Relation query) {
        if (chance(3)) {
            definitions.add("w" + definitions.size() + " AS (" + query.sql() + ")");
            return query.as("w" + (definitions.size() - 1));
        }
        return query.as((chance(8) ? "(WITH inside AS (%s) SELECT * FROM inside)" : "(%s)").formatted(query.sql()));
    }

    private Relation values() {
        RandomExpressions literals = expressions(List.of(), 0);
        String rows = Stream.generate(() -> "(%s, %s)"
                        .formatted(
                                chance(4) ? "NULL" : literals.literal(Type.INTEGER),
                                chance(4) ? "NULL" : literals.literal(Type.TEXT)))
                .limit(3)
                .collect(joining(", "));
        return new Relation(
                "(SELECT * FROM (VALUES " + rows + ", (1, 'cab')) v(k, s))",
                List.of(RECORD.get(4), RECORD.get(6)),
                4,
                0);
    }

    /** The relation and its joins. The first columns stay its own. */
    private Relation from(Relation first, String window, int depth, Purpose purpose) {
        String firstAlias = "r" + aliases++;
        String sql = first.sql() + " " + firstAlias + window;
        List<Term> columns = new ArrayList<>(first.columnsOf(firstAlias));
        int rows = first.rows();
        boolean joined = false;
        for (int joins = pick(0, 0, 1, 1, 2); joins > 0; joins--) {
            boolean spatial = chance(3);
            Relation right = spatial ? new Relation(pick("zones", "bands"), REGION, 2, 0) : relation(depth - 1);
            if (rows * right.rows() > MOST_ROWS) {
                break;
            }
            String alias = "r" + aliases++;
            RandomExpressions left = expressions(List.copyOf(columns), 0);
            columns.addAll(right.columnsOf(alias));
            String kind = purpose == Purpose.TIMED
                    ? pick("INNER", "LEFT")
                    : pick(
                            "INNER",
                            "LEFT",
                            "LEFT",
                            "FULL",
                            spatial && purpose == Purpose.GROUPS && !joined ? "FULL" : "RIGHT");
            String on;
            if (spatial) {
                boolean own = first.columns() == RECORD && !chance(3);
                String lon = own ? firstAlias + ".lon" : left.of(Type.DOUBLE, 0);
                String lat = own ? firstAlias + ".lat" : left.of(Type.INTEGER, 0);
                on =
                        "«ST_Covers(%1$s, %2$s)»‹%3$s BETWEEN %1$s.west AND %1$s.east AND %4$s BETWEEN %1$s.south AND %1$s.north›"
                                .formatted(alias, own ? firstAlias : "ST_Point(" + lon + ", " + lat + ")", lon, lat);
            } else {
                Term key = expressions(right.columnsOf(alias), 0).column();
                on = left.of(key.type(), pick(0, 0, 1)) + pick(" = ", " = ", " = ", " = ", " < ") + key.sql();
            }
            on += chance(3) ? " AND " + expressions(columns, 0).of(Type.BOOLEAN, 1) : "";
            sql += chance(10)
                    ? " CROSS JOIN " + right.sql() + " " + alias
                    : " " + kind + " JOIN " + right.sql() + " " + alias + " ON " + on;
            rows *= right.rows();
            joined = true;
        }
        return new Relation(sql, columns, rows, first.minutes());
    }

    /** A relation with an event time, made only of what can run on an endless stream. */
    private Relation timed(int depth) {
        Relation stream = new Relation(continuous ? STREAM : pick("typed", "untyped"), RECORD, 24, 0);
        if (depth <= 0) {
            return stream;
        }
        return switch (random.nextInt(continuous ? 7 : 6)) {
            case 0, 1 -> nest(windows(depth));
            case 2, 3 -> nest(records(timed(depth - 1), depth, null));
            case 4 -> {
                Relation first = records(stream, depth, null);
                Relation second = records(
                        stream, depth, types(first).subList(1, first.columns().size()));
                yield nest(new Relation(
                        first.sql() + " UNION ALL " + second.sql(), first.columns(), first.rows() + second.rows(), 0));
            }
            case 5 -> nest(overTime(stream));
            default ->
                new Relation(
                        "EVENTS(%s, %s, keep_noise = TRUE)".formatted(STREAM, pick("zones", "bands")),
                        List.of(
                                RECORD.get(0),
                                new Term("event", Type.TEXT),
                                new Term("entity", Type.INTEGER),
                                RECORD.get(2)),
                        48,
                        0);
        };
    }

    private Relation records(Relation input, int depth, List<Type> types) {
        Relation from = from(input, "", depth, Purpose.TIMED);
        Term time = input.columns().get(0);
        return result(
                "SELECT " + from.columns().get(0).sql() + " AS " + time.sql() + ", ",
                List.of(time),
                items(from.columns(), depth, types),
                from,
                where(from, depth),
                input.minutes());
    }

    /** No vehicle has two records of one time, so the order is total. */
    private Relation overTime(Relation stream) {
        Relation from = new Relation(stream.sql() + " r", stream.columnsOf("r"), stream.rows(), 0);
        RandomExpressions expressions = expressions(from.columns(), 0);
        String over = " OVER (PARTITION BY r.vid ORDER BY r.time";
        Term any = expressions.column();
        List<Term> items = List.of(
                expressions.column(),
                new Term("LAG(" + any.sql() + pick("", ", 2") + ")" + over + ")", any.type()),
                expressions.aggregate(
                        over + pick("", " ROWS 2 PRECEDING", " RANGE INTERVAL '10' MINUTE PRECEDING") + ")"));
        return result("SELECT r.time, ", RECORD.subList(0, 1), items, from, where(from, 0), 0);
    }

    private Relation windows(int depth) {
        Relation input = timed(depth - 1);
        int minutes = Math.max(5, input.minutes()) * pick(1, 2, 2);
        Relation from = from(input, "« [WINDOW " + minutes + "m]»", depth, Purpose.TIMED);
        List<Term> keys = keys(from);
        List<Term> visible = withAggregates(keys, from);
        String start = "time_bucket(INTERVAL " + minutes + " MINUTE, "
                + from.columns().get(0).sql() + ")";
        String tail = where(from, depth)
                + (keys.isEmpty() ? "‹ GROUP BY 1, 2›" : " GROUP BY ‹1, 2, ›" + list(keys))
                + having(visible, depth);
        if (chance(5)) {
            int limit = 1 + random.nextInt(2);
            tail += "« ORDER BY %s LIMIT %d»‹ QUALIFY ROW_NUMBER() OVER (PARTITION BY %s ORDER BY %s) <= %2$d›"
                    .formatted(
                            IntStream.range(0, visible.size())
                                    .mapToObj(i -> "c" + i)
                                    .collect(joining(", ")),
                            limit,
                            start,
                            list(visible));
        }
        return result(
                "SELECT ‹%1$s AS window_start, %1$s + INTERVAL %2$d MINUTE AS window_end, ›".formatted(start, minutes),
                List.of(new Term("window_start", Type.TIME), new Term("window_end", Type.TIME)),
                visible,
                from,
                tail,
                minutes);
    }

    private Term windowFunction(List<Term> visible) {
        RandomExpressions expressions = expressions(visible, 0);
        Term any = expressions.column();
        Term key = expressions.column();
        String over = " OVER ("
                + (chance(3) ? "" : "PARTITION BY " + expressions.column().sql());
        String withTies = over + " ORDER BY " + key.sql() + direction();
        // Rows that tie in every column are alike, so it does not matter which of them comes first.
        String total = withTies + ", " + list(visible);
        String frame = " BETWEEN "
                + pick(
                        "UNBOUNDED PRECEDING AND CURRENT ROW",
                        "# PRECEDING AND CURRENT ROW",
                        "# PRECEDING AND # FOLLOWING",
                        "CURRENT ROW AND UNBOUNDED FOLLOWING",
                        "# FOLLOWING AND UNBOUNDED FOLLOWING",
                        "UNBOUNDED PRECEDING AND # PRECEDING")
                + ")";
        String rows = total + " ROWS" + frame.replace("#", pick("1", "2"));
        return switch (random.nextInt(7)) {
            case 0 -> new Term(pick("RANK()", "DENSE_RANK()") + withTies + ")", Type.INTEGER);
            case 1 -> new Term(pick("ROW_NUMBER()", "NTILE(3)") + total + ")", Type.INTEGER);
            case 2 ->
                new Term(
                        pick("LAG(", "LEAD(") + any.sql() + pick("", ", 2", ", 1, " + expressions.literal(any.type()))
                                + ")" + total + ")",
                        any.type());
            case 3 -> new Term(pick("FIRST_VALUE(", "LAST_VALUE(") + any.sql() + ")" + rows, any.type());
            case 4 -> expressions.aggregate(rows);
            default ->
                expressions.aggregate(
                        switch (key.type()) {
                            case INTEGER, DOUBLE -> withTies + " RANGE" + frame.replace("#", "1");
                            case TIME -> withTies + " RANGE" + frame.replace("#", "INTERVAL '10' MINUTE");
                            default -> pick(over, withTies) + ")";
                        });
        };
    }

    private List<Term> keys(Relation from) {
        RandomExpressions expressions = expressions(from.columns(), 0);
        return Stream.generate(expressions::column)
                .limit(random.nextInt(3))
                .map(key -> chance(4) ? new Term(expressions.compound(key.type(), 1), key.type()) : key)
                .distinct()
                .toList();
    }

    private List<Term> withAggregates(List<Term> keys, Relation from) {
        return Stream.concat(
                        keys.stream(),
                        Stream.generate(() -> expressions(from.columns(), 0).aggregate(""))
                                .limit(1 + random.nextInt(3)))
                .toList();
    }

    private List<Term> items(List<Term> visible, int depth, List<Type> types) {
        RandomExpressions expressions = expressions(visible, depth);
        Stream<Type> wanted = types != null
                ? types.stream()
                : Stream.generate(() -> chance(5)
                                ? pick(Type.values())
                                : expressions.column().type())
                        .limit(1 + random.nextInt(4));
        return new ArrayList<>(wanted.map(type -> new Term(expressions.of(type, pick(0, 0, 1, 2)), type))
                .toList());
    }

    private String where(Relation from, int depth) {
        return chance(2) ? " WHERE " + expressions(from.columns(), depth).of(Type.BOOLEAN, random.nextInt(3)) : "";
    }

    private String having(List<Term> visible, int depth) {
        return chance(4) ? " HAVING " + expressions(visible, depth).of(Type.BOOLEAN, 1) : "";
    }

    /** Names the items c0, c1 and so on. The head gives the leading columns. */
    private static Relation result(
            String head, List<Term> leading, List<Term> items, Relation from, String tail, int minutes) {
        List<Term> columns = new ArrayList<>(leading);
        List<String> aliased = new ArrayList<>();
        for (Term item : items) {
            columns.add(new Term("c" + aliased.size(), item.type()));
            aliased.add(item.sql() + " AS c" + aliased.size());
        }
        return new Relation(
                head + String.join(", ", aliased) + "\nFROM " + from.sql() + tail, columns, from.rows(), minutes);
    }

    private String orderByAll(Relation query) {
        return query.columns().stream()
                .map(column -> column.sql() + direction())
                .collect(joining(", ", " ORDER BY ", ""));
    }

    private String direction() {
        return pick("", "", " DESC", " NULLS FIRST", " DESC NULLS FIRST");
    }

    /** With subqueries, if the depth is above 0. */
    private RandomExpressions expressions(List<Term> columns, int depth) {
        return new RandomExpressions(
                random,
                columns,
                depth > 0 ? type -> query(depth - 1, List.of(type)).sql() : null);
    }

    private static List<Type> types(Relation relation) {
        return relation.columns().stream().map(Term::type).toList();
    }

    private static String list(List<Term> terms) {
        return terms.stream().map(Term::sql).collect(joining(", "));
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
