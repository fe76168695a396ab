package io.geosieve.sql;

import io.geosieve.sql.grammar.SqlParser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/**
 * A change of one token that may mend a syntax error.
 *
 * @param advice the sentence that proposes it
 * @param tokens the statement after the change
 */
record SyntaxRepair(String advice, List<Token> tokens) {
    private static final int COMMA = IntStream.rangeClosed(1, SqlParser.VOCABULARY.getMaxTokenType())
            .filter(type -> StrictParser.spelled(type).equals(","))
            .findFirst()
            .orElseThrow();

    /**
     * Advice is given only if the changed statement parses beyond the next token, since many names resemble a keyword.
     *
     * @param tokens the statement without spaces and comments
     * @param error the index of the token that the parser could not take
     * @param rule parses the statement
     */
    static Optional<String> advice(List<Token> tokens, int error, Consumer<SqlParser> rule) {
        // A misspelt keyword is often taken for an alias, so the word before the error is a suspect too.
        return Stream.of(
                        respellings(tokens, Math.max(0, error - 1)),
                        respellings(tokens, error),
                        comma(tokens, error),
                        join(tokens, error))
                .flatMap(repairs -> repairs)
                .filter(repair -> repair.unread(rule) < tokens.size() - error - 1)
                .min(Comparator.comparingInt(repair -> repair.unread(rule)))
                .map(SyntaxRepair::advice);
    }

    private static Stream<SyntaxRepair> respellings(List<Token> tokens, int index) {
        String word = tokens.get(index).getText();
        if (tokens.get(index).getType() != SqlParser.WORD || word.length() < 3) {
            return Stream.empty();
        }
        return IntStream.rangeClosed(1, SqlParser.VOCABULARY.getMaxTokenType())
                .filter(type -> StrictParser.spelled(type).matches("[A-Z]+"))
                .filter(type ->
                        Nearest.of(word, List.of(StrictParser.spelled(type))).isPresent())
                .mapToObj(type -> {
                    List<Token> changed = new ArrayList<>(tokens);
                    changed.set(index, new CommonToken(type));
                    return new SyntaxRepair(
                            "Did you mean " + StrictParser.spelled(type) + " for " + word + "?", changed);
                });
    }

    private static Stream<SyntaxRepair> comma(List<Token> tokens, int index) {
        List<Token> changed = new ArrayList<>(tokens);
        changed.add(index, new CommonToken(COMMA));
        return Stream.of(new SyntaxRepair("Is a comma missing before it?", changed));
    }

    private static Stream<SyntaxRepair> join(List<Token> tokens, int index) {
        if (tokens.get(index).getType() != COMMA) {
            return Stream.empty();
        }
        List<Token> changed = new ArrayList<>(tokens);
        changed.set(index, new CommonToken(SqlParser.JOIN));
        return Stream.of(new SyntaxRepair(
                "Relations are joined with JOIN, as in FROM a JOIN b ON a.id = b.id, or for every pair with CROSS JOIN.",
                changed));
    }

    /** How many tokens are left at the first error. It parses copies, since a parser numbers its tokens. */
    private int unread(Consumer<SqlParser> rule) {
        SqlParser parser =
                StrictParser.of(tokens.stream().<Token>map(CommonToken::new).toList());
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        try {
            rule.accept(parser);
            return 0;
        } catch (ParseCancellationException e) {
            return e.getCause() instanceof RecognitionException cause
                    ? tokens.size() - cause.getOffendingToken().getTokenIndex()
                    : tokens.size();
        }
    }
}
