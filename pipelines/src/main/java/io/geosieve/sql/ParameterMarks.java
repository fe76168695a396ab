package io.geosieve.sql;

import io.geosieve.error.UsageException;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.sql.grammar.SqlLexer;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** The {@code ?} or {@code $n} of one script, in the order in which they are met, and the values that they stand for. */
final class ParameterMarks {
    private final List<? extends @Nullable Object> values;
    private final List<Integer> indexes = new ArrayList<>();
    private boolean numbered;

    /** A token of a parameter's value, at the place of its mark. */
    static final class ValueToken extends CommonToken {
        private final int mark;

        private ValueToken(Token token, Token at, int mark) {
            super(token);
            this.mark = mark;
            setLine(at.getLine());
            setCharPositionInLine(at.getCharPositionInLine());
        }

        int mark() {
            return mark;
        }
    }

    ParameterMarks(List<? extends @Nullable Object> values) {
        this.values = values;
    }

    /** For each mark so far, the index of its value. */
    List<Integer> indexes() {
        return indexes;
    }

    /**
     * The tokens that take the place of the next mark, whose number is empty if it is a {@code ?}. A value is lexed on its own, so it cannot become part of the statement
     * around it. The spaces keep it apart in the statement's stored text too, where a minus would else run into a comment.
     */
    List<Token> replace(Token mark, String number) {
        Place at = StrictParser.place(mark);

        if (!indexes.isEmpty() && numbered == number.isEmpty()) {
            throw at.error("write all parameters as ?, or all as $1, $2 and so on");
        }
        numbered = !number.isEmpty();
        int index = !numbered ? indexes.size() : number.matches("[0-9]{1,9}") ? Integer.parseInt(number) - 1 : -1;
        if (index < 0 || index >= values.size()) {
            throw at.error(
                    numbered
                            ? "$" + Excerpt.of(number) + " has no parameter. They count from $1, and " + values.size()
                                    + " are given"
                            : "this question mark has no parameter");
        }
        String literal = " " + at.check(() -> Spelling.literal(values.get(index))) + " ";
        indexes.add(index);
        return new SqlLexer(CharStreams.fromString(literal))
                .getAllTokens().stream()
                        .<Token>map(token -> new ValueToken(token, mark, indexes.size() - 1))
                        .toList();
    }

    /** Call it at the script's end. */
    void checkAllUsed() {
        if (!values.isEmpty() && !indexes.contains(values.size() - 1)) {
            throw new UsageException("there are more parameters (" + values.size() + ") than "
                    + (numbered ? "the highest $n" : "question marks"));
        }
    }
}
