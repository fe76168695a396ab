package io.geosieve.sql;

import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.sql.grammar.SqlParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a statement into a {@link Statement}. */
final class StatementReader {
    /** Such a name is safe in the names of files, maps and metrics. */
    private static final Pattern CATALOG_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{Nd}_-]{0,63}");

    private final TokenStream tokens;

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
                    QueryReader.options(create, create.option()),
                    select(create.query()));
        } else if (context instanceof SqlParser.CreateViewContext create) {
            if (create.REPLACE() != null && create.EXISTS() != null) {
                throw SyntaxReader.place(create).error("write OR REPLACE or IF NOT EXISTS, but not both");
            }
            return new Statement.CreateView(
                    text,
                    catalogName(create.name()),
                    create.REPLACE() != null,
                    create.EXISTS() != null,
                    QueryReader.names(create.columnNames()),
                    select(create.query()));
        } else if (context instanceof SqlParser.InsertContext insert) {
            return new Statement.Modify(
                    text,
                    Statement.Modify.Verb.INSERT,
                    catalogName(insert.name()),
                    QueryReader.names(insert.columnNames()),
                    select(insert.query()));
        } else if (context instanceof SqlParser.UpdateContext update) {
            return modify(text, update.name(), update.alias(), update.assignment(), update.expression());
        } else if (context instanceof SqlParser.DeleteContext delete) {
            return modify(text, delete.name(), delete.alias(), List.of(), delete.expression());
        } else if (context instanceof SqlParser.RunContext run) {
            return run.EXPLAIN() == null
                    ? select(run.query())
                    : new Statement.Explain(text, select(run.query()), run.ANALYZE() != null);
        } else if (context instanceof SqlParser.ShowContext show) {
            return show(show, text);
        } else if (context instanceof SqlParser.DropContext drop) {
            if (drop.HISTORY() != null
                    && drop.objectKind().STREAM() == null
                    && drop.objectKind().QUERY() == null) {
                throw StrictParser.place(drop.WITH().getSymbol()).error("only a stream or a query has a history");
            }
            return new Statement.Drop(
                    text,
                    kind(drop.objectKind()),
                    catalogName(drop.name()),
                    drop.EXISTS() != null,
                    drop.HISTORY() != null);
        } else if (context instanceof SqlParser.AlterContext alter) {
            if (alter.objectKind().STREAM() == null) {
                throw SyntaxReader.place(alter.objectKind())
                        .error("only a stream can be altered. Use CREATE OR REPLACE " + kind(alter.objectKind()));
            }
            return new Statement.Alter(
                    text,
                    kind(alter.objectKind()),
                    catalogName(alter.name()),
                    QueryReader.options(alter, alter.option()));
        }
        return new Statement.Describe(text, catalogName(((SqlParser.DescribeContext) context).name()));
    }

    /** An UPDATE, or without assignments a DELETE. */
    private Statement modify(
            String text,
            SqlParser.NameContext target,
            SqlParser.@Nullable AliasContext alias,
            List<SqlParser.AssignmentContext> assignments,
            SqlParser.@Nullable ExpressionContext where) {
        String name = catalogName(target);
        Place at = SyntaxReader.place(target);
        SyntaxReader syntax = new QueryReader(tokens).syntax();
        List<Query.Item> items =
                new ArrayList<>(List.of(new Query.Item(new Syntax.Name(List.of(Analyzer.ROW_NUMBER), at), "#", "")));
        assignments.forEach(
                set -> items.add(new Query.Item(syntax.expression(set.expression()), "#" + items.size(), "")));
        Query.Select query = new Query.Select(
                at,
                false,
                items,
                List.of(From.first(new From.Named(name), alias == null ? name : SyntaxReader.name(alias), at)),
                where == null ? null : syntax.expression(where),
                List.of(),
                null,
                List.of(),
                null,
                Clauses.NONE);
        if (query.aggregates()) {
            throw at.error(
                    "SET takes no aggregate. Put it into a subquery, as in SET x = (SELECT MAX(x) FROM " + name + ")");
        }
        return new Statement.Modify(
                text,
                assignments.isEmpty() ? Statement.Modify.Verb.DELETE : Statement.Modify.Verb.UPDATE,
                name,
                assignments.stream().map(set -> SyntaxReader.name(set.name())).toList(),
                new Statement.Select(text, query));
    }

    private Statement define(SqlParser.DefineContext context, String text) {
        String name = catalogName(context.name());
        boolean orReplace = context.REPLACE() != null;
        Options options = QueryReader.options(context, context.option());
        String from = context.STRING() == null ? null : SyntaxReader.text(context.STRING());
        Place at = from == null
                ? SyntaxReader.place(context.name())
                : StrictParser.place(context.STRING().getSymbol());
        if (context.query() != null) {
            if (from != null || context.STREAM() != null) {
                throw at.error(
                        from != null
                                ? "write FROM a file or AS a query, but not both"
                                : "a stream is not made from a query. Use CREATE VIEW, or CREATE TABLE to store the rows");
            }
            return new Statement.CreateAs(
                    text, name, context.LAYER() != null, orReplace, options, select(context.query()));
        }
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
                    + " is read from a file or made by a query: FROM 'name of the file', or AS SELECT ...");
        }
        return context.LAYER() != null
                ? new Statement.CreateLayer(text, name, orReplace, from, options)
                : new Statement.CreateTable(text, name, orReplace, from, options);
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

    private static Statement.Kind kind(SqlParser.ObjectKindContext context) {
        return Statement.Kind.valueOf(context.getText().toUpperCase(Locale.ROOT));
    }

    private static String catalogName(ParserRuleContext context) {
        String name = SyntaxReader.name(context).toLowerCase(Locale.ROOT);
        if (!CATALOG_NAME.matcher(name).matches()) {
            throw SyntaxReader.place(context).error("a name is a letter or _, then up to 63 letters, digits, _ or -");
        }
        return name;
    }

    private Statement.Select select(SqlParser.QueryContext query) {
        return new Statement.Select(tokens.getText(query), new QueryReader(tokens).query(query));
    }
}
