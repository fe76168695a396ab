package io.geosieve.sql;

import io.geosieve.error.UsageException;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.sql.grammar.SqlParser;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** A parser that stops at the first error with a message for users, and that refuses to nest deeply. */
final class StrictParser extends SqlParser {
    /** A pair of brackets takes about ten rules. */
    private static final int DEEPEST_RULE = 500;

    private static final int CHOICES_SHOWN = 9;
    private static final Set<String> UNSUPPORTED = Set.of("EXCEPT", "INTERSECT", "NATURAL", "OFFSET");

    private int depth;

    private StrictParser(List<Token> tokens) {
        super(new CommonTokenStream(new ListTokenSource(tokens)));
    }

    static SqlParser of(List<Token> tokens) {
        StrictParser parser = new StrictParser(tokens);
        // The grammar needs no full-context prediction, whose time can grow faster than the statement.
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        parser.removeErrorListeners();
        parser.addErrorListener(new BaseErrorListener() {
            @Override
            public void syntaxError(
                    Recognizer<?, ?> recognizer,
                    Object symbol,
                    int line,
                    int column,
                    String message,
                    @Nullable RecognitionException cause) {
                throw parser.complaint((Token) symbol);
            }
        });
        return parser;
    }

    static Place place(Token token) {
        return new Place(
                token.getLine(),
                token.getCharPositionInLine() + 1,
                token.getStartIndex(),
                token instanceof ParameterMarks.ValueToken value ? value.mark() : Place.NO_MARK);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        if (++depth > DEEPEST_RULE) {
            throw SyntaxReader.tooDeep(place(getCurrentToken()));
        }
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        depth--;
        super.exitRule();
    }

    private UsageException complaint(Token token) {
        getTokenStream().seek(token.getTokenIndex());
        Token before = Objects.requireNonNullElse(getTokenStream().LT(-1), token);
        for (Token suspect : List.of(before, token)) {
            if (UNSUPPORTED.contains(upper(suspect))) {
                return place(suspect).error(upper(suspect) + " is not supported");
            }
        }

        if (token.getType() == STRAY && "'\"".contains(token.getText())) {
            return place(token).error("this quote is not closed, or holds an empty name");
        }
        // A text is not repeated, since it may hold a secret.
        String found = token.getType() == EOF
                ? "the statement ends too early"
                : token.getType() == STRING ? "unexpected text" : "unexpected \"" + Excerpt.of(token.getText()) + "\"";
        return place(token).error(found + "." + advice(before, token));
    }

    private String advice(Token before, Token token) {
        CommonTokenStream stream = (CommonTokenStream) getTokenStream();
        stream.fill();
        List<Token> tokens = stream.getTokens().stream()
                .filter(each -> each.getChannel() == Token.DEFAULT_CHANNEL)
                .toList();
        Optional<String> repair = SyntaxRepair.advice(
                tokens,
                tokens.indexOf(token),
                getInvokingContext(RULE_single) == null ? SqlParser::condition : SqlParser::single);
        if (repair.isPresent()) {
            return " " + repair.get();
        }
        IntervalSet expected = getExpectedTokens();
        if (expected.contains(QUOTED) && spelled(token.getType()).matches("[A-Z]+")) {
            return " If it is a name, write " + Spelling.quoted(token.getText()) + " with the quotes.";
        }
        return expected.size() > CHOICES_SHOWN || expected.contains(before.getType())
                ? ""
                : " Expected "
                        + expected.toList().stream().map(StrictParser::spelled).collect(Collectors.joining(" or "))
                        + ".";
    }

    static String spelled(int type) {
        return switch (type) {
            case EOF -> "the end";
            case STRING -> "a text in single quotes";
            case NUMBER -> "a number";
            default ->
                VOCABULARY.getLiteralName(type) == null
                        ? "a name"
                        : VOCABULARY.getLiteralName(type).replace("'", "");
        };
    }

    private static String upper(Token token) {
        return token.getText().toUpperCase(Locale.ROOT);
    }
}
