package io.geosieve.sql;

import io.geosieve.options.Quantities;
import io.geosieve.plan.Join;
import io.geosieve.sql.grammar.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a query into a {@link Query}. */
final class QueryReader {
    private static final int MOST_RELATIONS = 16;

    private final TokenStream tokens;
    private final SyntaxReader syntax = new SyntaxReader(this);

    QueryReader(TokenStream tokens) {
        this.tokens = tokens;
    }

    SyntaxReader syntax() {
        return syntax;
    }

    Query query(SqlParser.QueryContext context) {
        Query query = body(context);
        for (int i = context.named().size() - 1; i >= 0; i--) {
            SqlParser.NamedContext named = context.named(i);
            query = new Query.With(
                    SyntaxReader.place(named),
                    lower(named.name()),
                    names(named.columnNames()),
                    query(named.query()),
                    query);
        }
        return query;
    }

    static Options options(ParserRuleContext context, List<SqlParser.OptionContext> given) {
        Options options = new Options(SyntaxReader.place(context));
        for (SqlParser.OptionContext option : given) {
            String value = option.STRING() != null
                    ? SyntaxReader.text(option.STRING())
                    : option.getText().substring(option.name().getText().length() + 1);
            options.put(lower(option.name()), value, SyntaxReader.place(option));
        }
        return options;
    }

    static List<String> names(SqlParser.@Nullable ColumnNamesContext list) {
        return list == null
                ? List.of()
                : list.name().stream().map(SyntaxReader::name).toList();
    }

    /** ORDER BY, LIMIT and the clauses belong to a lone SELECT, and else to one that is put around the rest. */
    private Query body(SqlParser.QueryContext context) {
        Clauses clauses = new Clauses(context.clause());
        if (context.term().size() == 1 && context.term(0).select() != null) {
            return select(context.term(0).select(), context, clauses);
        }
        List<Query> terms = new ArrayList<>(List.of(term(context.term(0))));
        for (int i = 0; i < context.union().size(); i++) {
            terms.add(term(context.term(i + 1)));
            if (context.union(i).ALL() == null) {
                Query distinct = Query.Select.over(
                        new Query.Union(SyntaxReader.place(context.union(i)), List.copyOf(terms)),
                        true,
                        List.of(),
                        null,
                        Clauses.NONE);
                terms.clear();
                terms.add(distinct);
            }
        }
        Query all = terms.size() == 1
                ? terms.get(0)
                : new Query.Union(SyntaxReader.place(context.union(0)), List.copyOf(terms));
        return context.orderBy() == null
                        && context.LIMIT() == null
                        && context.clause().isEmpty()
                ? all
                : Query.Select.over(all, false, syntax.order(context.orderBy()), limit(context), clauses);
    }

    private Query term(SqlParser.TermContext term) {
        if (term.select() != null) {
            return select(term.select(), null, Clauses.NONE);
        }
        return term.query() != null
                ? query(term.query())
                : new Query.Values(
                        SyntaxReader.place(term),
                        term.expressions().stream().map(syntax::expressions).toList());
    }

    private Query select(SqlParser.SelectContext context, SqlParser.@Nullable QueryContext tail, Clauses clauses) {
        if (context.join().size() >= MOST_RELATIONS) {
            throw SyntaxReader.place(context).error("a query has at most " + MOST_RELATIONS + " relations");
        }
        List<From> from = new ArrayList<>();
        if (context.relation() != null) {
            from.add(relation(context.relation(), Join.Kind.INNER, null));
        }
        context.join().forEach(join -> from.add(join(join)));
        return syntax.withWindows(
                context.namedFrame(),
                () -> new Query.Select(
                        SyntaxReader.place(context),
                        context.DISTINCT() != null,
                        context.item().stream().map(this::item).toList(),
                        from,
                        context.where == null ? null : syntax.expression(context.where),
                        syntax.expressions(context.groups),
                        context.having == null ? null : syntax.expression(context.having),
                        tail == null ? List.of() : syntax.order(tail.orderBy()),
                        tail == null ? null : limit(tail),
                        clauses));
    }

    private Query.Item item(SqlParser.ItemContext item) {
        Syntax value = item.expression() != null
                ? syntax.expression(item.expression())
                : new Syntax.Star(
                        item.name() == null ? null : SyntaxReader.name(item.name()), SyntaxReader.place(item));
        return new Query.Item(
                value, item.alias() == null ? null : SyntaxReader.name(item.alias()), tokens.getText(item));
    }

    private Query.@Nullable Limit limit(SqlParser.QueryContext context) {
        if (context.LIMIT() == null) {
            return null;
        }
        Place at = StrictParser.place(context.LIMIT().getSymbol());
        if (!(SyntaxReader.number(context.NUMBER().getText(), at) instanceof Long count)) {
            throw at.error("LIMIT takes a whole number");
        }
        return new Query.Limit(count, syntax.expressions(context.limitBy), at);
    }

    private From join(SqlParser.JoinContext join) {
        if ((join.ON() == null) == (join.CROSS() == null)) {
            throw SyntaxReader.place(join)
                    .error(
                            join.ON() == null
                                    ? "a join needs ON, such as ON ST_Covers(z, t) or ON l.id = t.id"
                                    : "CROSS JOIN takes no ON");
        }
        Join.Kind kind = join.kind == null || join.CROSS() != null
                ? Join.Kind.INNER
                : Join.Kind.valueOf(join.kind.getText().toUpperCase(Locale.ROOT));
        return relation(join.relation(), kind, join.ON() == null ? null : syntax.expression(join.expression()));
    }

    private From relation(SqlParser.RelationContext context, Join.Kind kind, @Nullable Syntax on) {
        SqlParser.SourceContext source = context.source();
        SqlParser.WindowContext window = context.window();
        String alias = context.alias() != null
                ? SyntaxReader.name(context.alias())
                : source.name() == null ? "" : lower(source.name());
        return new From(
                source(source),
                alias,
                names(context.columnNames()),
                kind,
                on,
                window == null
                        ? null
                        : new From.Window(
                                window.duration() == null ? null : SyntaxReader.duration(window.duration()),
                                window.duration() != null
                                        && Quantities.isInWeeks(
                                                window.duration().getText()),
                                SyntaxReader.place(window)),
                SyntaxReader.place(context));
    }

    private From.Source source(SqlParser.SourceContext source) {
        if (source.query() != null) {
            return query(source.query());
        }
        if (source.argument().isEmpty()) {
            return new From.Named(lower(source.name()));
        }
        return new From.Call(
                SyntaxReader.name(source.name()).toUpperCase(Locale.ROOT),
                source.argument().stream()
                        .flatMap(argument -> Stream.ofNullable(argument.source()))
                        .map(this::source)
                        .toList(),
                options(
                        source,
                        source.argument().stream()
                                .flatMap(argument -> Stream.ofNullable(argument.option()))
                                .toList()));
    }

    private static String lower(ParserRuleContext name) {
        return SyntaxReader.name(name).toLowerCase(Locale.ROOT);
    }
}
