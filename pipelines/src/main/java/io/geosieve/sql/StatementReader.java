package io.geosieve.sql;

import io.geosieve.options.Quantities;
import io.geosieve.read.points.field.Excerpt;
import io.geosieve.sieve.Selection;
import io.geosieve.sql.grammar.SqlParser;
import io.geosieve.stream.KafkaTopic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a statement into a {@link Statement}. */
final class StatementReader {
    /** Such a name is safe in the names of files, maps and metrics. */
    private static final Pattern CATALOG_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{Nd}_-]{0,63}");

    private static final int MOST_RELATIONS = 16;

    private final TokenStream tokens;
    private final SyntaxReader syntax = new SyntaxReader();

    StatementReader(TokenStream tokens) {
        this.tokens = tokens;
    }

    Statement statement(SqlParser.StatementContext context) {
        String text = tokens.getText(context);
        if (context instanceof SqlParser.DefineContext define) {
            return define(define, text);
        } else if (context instanceof SqlParser.CreateQueryContext create) {
            KafkaTopic into = create.INTO() == null
                    ? null
                    : StrictParser.place(create.STRING().getSymbol())
                            .check(() -> KafkaTopic.parse(SyntaxReader.text(create.STRING())));
            return new Statement.CreateQuery(
                    text,
                    catalogName(create.name()),
                    create.REPLACE() != null,
                    into,
                    options(create, create.option()),
                    select(create.select()));
        } else if (context instanceof SqlParser.QueryContext query) {
            return query.EXPLAIN() == null
                    ? select(query.select())
                    : new Statement.Explain(text, select(query.select()));
        } else if (context instanceof SqlParser.ShowContext show) {
            return show(show, text);
        } else if (context instanceof SqlParser.DropContext drop) {
            return new Statement.Drop(
                    text,
                    Statement.Drop.Kind.valueOf(drop.kind.getText().toUpperCase(Locale.ROOT)),
                    catalogName(drop.name()),
                    drop.EXISTS() != null);
        }
        return new Statement.Describe(text, catalogName(((SqlParser.DescribeContext) context).name()));
    }

    private static Statement define(SqlParser.DefineContext context, String text) {
        String name = catalogName(context.name());
        boolean orReplace = context.REPLACE() != null;
        Options options = options(context, context.option());
        String from = context.STRING() == null ? null : SyntaxReader.text(context.STRING());
        Place at = from == null
                ? SyntaxReader.place(context.name())
                : StrictParser.place(context.STRING().getSymbol());
        if (from != null && from.isBlank()) {
            throw at.error("the name of the file is empty");
        }
        boolean address = from != null && from.matches("(?s)\\w{2,}://.*");
        if (context.STREAM() != null) {
            KafkaTopic topic = from != null && address ? at.check(() -> KafkaTopic.parse(from)) : null;
            return new Statement.CreateStream(text, name, orReplace, address ? null : from, topic, options);
        }
        if (from == null || address) {
            throw at.error("a " + context.kind.getText().toLowerCase(Locale.ROOT)
                    + " is read from a file: FROM 'name of the file'");
        }
        return context.LAYER() != null
                ? new Statement.CreateLayer(text, name, orReplace, from, options)
                : new Statement.CreateTable(text, name, orReplace, from, options);
    }

    private static Options options(ParserRuleContext context, List<SqlParser.OptionContext> given) {
        Options options = new Options(SyntaxReader.place(context));
        for (SqlParser.OptionContext option : given) {
            String value = option.STRING() != null
                    ? SyntaxReader.text(option.STRING())
                    : option.getText().substring(option.name().getText().length() + 1);
            options.put(SyntaxReader.name(option.name()).toLowerCase(Locale.ROOT), value, SyntaxReader.place(option));
        }
        return options;
    }

    private static Statement show(SqlParser.ShowContext context, String text) {
        List<String> known =
                Arrays.stream(Statement.Show.What.values()).map(Enum::name).toList();
        String what = SyntaxReader.name(context.what).toUpperCase(Locale.ROOT);
        Place at = SyntaxReader.place(context.what);
        if (!known.contains(what)) {
            throw at.error("there is no SHOW " + Excerpt.of(what) + "." + Nearest.hint(what, known));
        }
        if (what.equals("REJECTS") != (context.of != null)) {
            throw at.error("SHOW REJECTS, and no other SHOW, takes FOR and a name");
        }
        return new Statement.Show(
                text, Statement.Show.What.valueOf(what), context.of == null ? null : catalogName(context.of));
    }

    private static String catalogName(ParserRuleContext context) {
        String name = SyntaxReader.name(context).toLowerCase(Locale.ROOT);
        if (!CATALOG_NAME.matcher(name).matches()) {
            throw SyntaxReader.place(context).error("a name is a letter or _, then up to 63 letters, digits, _ or -");
        }
        return name;
    }

    private Statement.Select select(SqlParser.SelectContext context) {
        if (context.join().size() >= MOST_RELATIONS) {
            throw SyntaxReader.place(context).error("a query has at most " + MOST_RELATIONS + " relations");
        }
        List<Query.Relation> from = new ArrayList<>(List.of(relation(context.relation(), Selection.Kind.INNER, null)));
        context.join().forEach(join -> from.add(join(join)));
        List<Query.Order> order = context.order().stream()
                .map(by -> new Query.Order(syntax.expression(by.expression()), by.DESC() != null, by.FIRST() != null))
                .toList();
        return new Statement.Select(
                tokens.getText(context),
                new Query(
                        SyntaxReader.place(context),
                        context.DISTINCT() != null,
                        context.item().stream().map(this::item).toList(),
                        from,
                        context.where == null ? null : syntax.expression(context.where),
                        syntax.expressions(context.groups),
                        context.having == null ? null : syntax.expression(context.having),
                        order,
                        context.LIMIT() == null ? null : limit(context),
                        new Clauses(context.clause())));
    }

    private Query.Item item(SqlParser.ItemContext item) {
        Syntax value = item.expression() != null
                ? syntax.expression(item.expression())
                : new Syntax.Star(
                        item.name() == null ? null : SyntaxReader.name(item.name()), SyntaxReader.place(item));
        return new Query.Item(
                value, item.alias() == null ? null : SyntaxReader.name(item.alias()), tokens.getText(item));
    }

    private Query.Limit limit(SqlParser.SelectContext context) {
        Place at = StrictParser.place(context.LIMIT().getSymbol());
        if (!(SyntaxReader.number(context.NUMBER().getText(), at) instanceof Long count)) {
            throw at.error("LIMIT takes a whole number");
        }
        return new Query.Limit(count, syntax.expressions(context.limitBy), at);
    }

    private Query.Relation join(SqlParser.JoinContext join) {
        String kind = join.kind == null ? "INNER" : join.kind.getText().toUpperCase(Locale.ROOT);
        if (join.FULL() != null || join.CROSS() != null) {
            throw SyntaxReader.place(join).error(kind + " JOIN is not supported");
        }
        if (join.ON() == null) {
            throw SyntaxReader.place(join).error("a join needs ON, such as ON ST_Covers(z, t) or ON l.id = t.id");
        }
        return relation(join.relation(), Selection.Kind.valueOf(kind), syntax.expression(join.expression()));
    }

    private static Query.Relation relation(
            SqlParser.RelationContext context, Selection.Kind kind, @Nullable Syntax on) {
        String name = SyntaxReader.name(context.name()).toLowerCase(Locale.ROOT);
        Place at = SyntaxReader.place(context);
        List<String> names = context.argument().stream()
                .filter(argument -> argument.name() != null)
                .map(argument -> SyntaxReader.name(argument.name()).toLowerCase(Locale.ROOT))
                .toList();
        Query.Call call = context.arguments == null ? null : call(context, name, names);
        SqlParser.WindowContext window = context.window();
        return new Query.Relation(
                call == null ? name : names.get(0),
                context.alias() == null ? name : SyntaxReader.name(context.alias()),
                kind,
                on,
                window == null
                        ? null
                        : new Query.Window(
                                window.duration() == null ? null : SyntaxReader.duration(window.duration()),
                                window.duration() != null
                                        && Quantities.isInWeeks(
                                                window.duration().getText()),
                                SyntaxReader.place(window)),
                at,
                call);
    }

    /** The names are the arguments that are no options. */
    private static Query.Call call(SqlParser.RelationContext context, String name, List<String> names) {
        List<String> known = List.of("EVENTS", "SYNOPSIS");
        String function = name.toUpperCase(Locale.ROOT);
        Place at = SyntaxReader.place(context);
        if (!known.contains(function)) {
            throw at.error("there is no table function " + Excerpt.of(name) + "." + Nearest.hint(name, known));
        }
        if (names.isEmpty() || names.size() > 2) {
            throw at.error(
                    function
                            + " takes a stream, a layer and options, as in EVENTS(taxis, zones, dwell = '5m') or SYNOPSIS(taxis, profile = 'road')");
        }
        return new Query.Call(
                function,
                names.size() == 2 ? names.get(1) : null,
                options(
                        context,
                        context.argument().stream()
                                .map(SqlParser.ArgumentContext::option)
                                .filter(Objects::nonNull)
                                .toList()));
    }
}
