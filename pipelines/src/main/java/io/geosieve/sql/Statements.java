package io.geosieve.sql;

import io.geosieve.error.UsageException;
import io.geosieve.sql.grammar.SqlLexer;
import io.geosieve.sql.grammar.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Parses scripts. Every complaint is a {@link UsageException} with a line and a column. */
public final class Statements {
    private static final int MOST_CHARACTERS = 8_000_000;
    private static final int MOST_TOKENS = 200_000;

    private Statements() {}

    /** Each {@code ?} takes the next parameter, and {@code $1} the first: null, a String, a Number, a Boolean, an OffsetDateTime or an Instant. */
    public static List<Statement> parse(String script, List<? extends @Nullable Object> parameters) {
        return parse(script, new ParameterMarks(parameters));
    }

    static List<Statement> parse(String script, ParameterMarks marks) {
        List<Statement> statements = new ArrayList<>();
        SqlLexer lexer = lexer(script);
        for (boolean more = true; more; ) {
            List<Token> tokens = next(lexer, marks);
            more = tokens.get(tokens.size() - 1).getText().equals(";");
            if (tokens.stream()
                            .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
                            .count()
                    > 1) {
                SqlParser parser = StrictParser.of(tokens);
                statements.add(new StatementReader(parser.getTokenStream())
                        .statement(parser.single().statement()));
            }
        }
        marks.checkAllUsed();
        return statements;
    }

    /** A name as a statement must spell it. */
    public static String name(String name) {
        List<? extends Token> tokens = lexer(name).getAllTokens();
        return tokens.size() == 1 && tokens.get(0).getType() == SqlLexer.WORD ? name : Spelling.quoted(name);
    }

    /** The text of a statement up to its first WITH. */
    static String head(Statement statement) {
        return lexer(statement.text()).getAllTokens().stream()
                .takeWhile(token -> token.getType() != SqlLexer.WITH)
                .map(Token::getText)
                .collect(Collectors.joining());
    }

    static Syntax condition(String text) {
        List<Token> tokens = next(lexer(text), new ParameterMarks(List.of()));
        Token last = tokens.get(tokens.size() - 1);
        if (last.getText().equals(";")) {
            throw StrictParser.place(last).error("a condition has no semicolon");
        }
        SqlParser parser = StrictParser.of(tokens);
        return new QueryReader(parser.getTokenStream())
                .syntax()
                .expression(parser.condition().expression());
    }

    private static SqlLexer lexer(String script) {
        if (script.length() > MOST_CHARACTERS) {
            throw new UsageException(String.format(
                    Locale.ROOT, "the script has over %,d characters. Send it in parts", MOST_CHARACTERS));
        }
        return new SqlLexer(CharStreams.fromString(script));
    }

    /** The tokens of the next statement. The last is an end of file, which may stand for a semicolon. */
    private static List<Token> next(SqlLexer lexer, ParameterMarks marks) {
        List<Token> tokens = new ArrayList<>();
        Token token = lexer.nextToken();
        for (; token.getType() != Token.EOF && token.getType() != SqlLexer.SEMICOLON; token = lexer.nextToken()) {
            if (token.getType() == SqlLexer.PARAMETER) {
                tokens.addAll(marks.replace(token, token.getText().substring(1)));

            } else {
                tokens.add(token);
            }
            if (tokens.size() > MOST_TOKENS) {
                throw StrictParser.place(token)
                        .error("the statement is too long. Put a long list into a table, and join that");
            }
        }
        CommonToken end = new CommonToken(token);
        end.setType(Token.EOF);
        tokens.add(end);
        return tokens;
    }
}
