package io.geosieve.sql;

import io.geosieve.read.points.field.Excerpt;
import io.geosieve.sql.grammar.SqlParser;
import io.geosieve.stream.KafkaTopic;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;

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
        } else if (context instanceof SqlParser.RunContext run) {
            return run.EXPLAIN() == null
                    ? select(run.query())
                    : new Statement.Explain(text, select(run.query()), run.ANALYZE() != null);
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
        Options options = QueryReader.options(context, context.option());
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

    private Statement.Select select(SqlParser.QueryContext query) {
        return new Statement.Select(tokens.getText(query), new QueryReader(tokens).query(query));
    }
}
