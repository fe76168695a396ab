package io.geosieve.expr;

import static io.geosieve.data.ValueType.ANY;
import static io.geosieve.data.ValueType.BOOLEAN;
import static io.geosieve.data.ValueType.INTEGER;
import static io.geosieve.data.ValueType.TEXT;
import static io.geosieve.expr.ScalarFunction.ofBatch;
import static io.geosieve.expr.ScalarFunction.ofRow;

import io.geosieve.data.Series;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of texts. Lengths and positions count code points, from 1. */
final class TextFunctions {
    static final List<ScalarFunction> ALL = List.of(
            unary("LOWER", text -> text.toLowerCase(Locale.ROOT)),
            unary("UPPER", text -> text.toUpperCase(Locale.ROOT)),
            unary("REVERSE", text -> new StringBuilder(text).reverse().toString()),
            ofRow(
                    "LENGTH,CHAR_LENGTH",
                    List.of(TEXT),
                    INTEGER,
                    (in, out, row) -> out.setInteger(row, length(in[0].text(row)))),
            ofRow("SUBSTRING,SUBSTR", List.of(TEXT, INTEGER), TEXT, TextFunctions::substring),
            ofRow("SUBSTRING,SUBSTR", List.of(TEXT, INTEGER, INTEGER), TEXT, TextFunctions::substring),
            ofRow("LEFT", List.of(TEXT, INTEGER), TEXT, TextFunctions::left),
            ofRow("RIGHT", List.of(TEXT, INTEGER), TEXT, TextFunctions::right),
            ofRow("TRIM,BTRIM", List.of(TEXT), TEXT, trim(true, true)),
            ofRow("TRIM,BTRIM", List.of(TEXT, TEXT), TEXT, trim(true, true)),
            ofRow("LTRIM", List.of(TEXT), TEXT, trim(true, false)),
            ofRow("LTRIM", List.of(TEXT, TEXT), TEXT, trim(true, false)),
            ofRow("RTRIM", List.of(TEXT), TEXT, trim(false, true)),
            ofRow("RTRIM", List.of(TEXT, TEXT), TEXT, trim(false, true)),
            ofRow("LPAD", List.of(TEXT, INTEGER), TEXT, pad(true)),
            ofRow("LPAD", List.of(TEXT, INTEGER, TEXT), TEXT, pad(true)),
            ofRow("RPAD", List.of(TEXT, INTEGER), TEXT, pad(false)),
            ofRow("RPAD", List.of(TEXT, INTEGER, TEXT), TEXT, pad(false)),
            ofRow("REPLACE", List.of(TEXT, TEXT, TEXT), TEXT, TextFunctions::replace),
            ofRow("||", List.of(ANY, ANY), TEXT, (in, out, row) -> out.set(row, joined(in, 0, "", row))),
            ofBatch("CONCAT", List.of(ANY), TEXT, concat(false)).repeating(),
            ofBatch("CONCAT_WS", List.of(TEXT, ANY), TEXT, concat(true)).repeating(),
            ofRow("STRPOS", List.of(TEXT, TEXT), INTEGER, TextFunctions::position),
            ofRow("SPLIT_PART", List.of(TEXT, TEXT, INTEGER), TEXT, TextFunctions::splitPart),
            ofRow(
                    "STARTS_WITH",
                    List.of(TEXT, TEXT),
                    BOOLEAN,
                    (in, out, row) -> out.setBoolean(row, in[0].text(row).startsWith(in[1].text(row)))));

    /**
     * A result that outgrows its longest argument by more characters than this is NULL. A batch holds thousands of results,
     * so a short query could otherwise fill the heap.
     */
    private static final int MOST_GROWTH = 10_000;

    private TextFunctions() {}

    private static ScalarFunction unary(String name, UnaryOperator<String> function) {
        return ofRow(name, List.of(TEXT), TEXT, (in, out, row) -> out.setText(row, function.apply(in[0].text(row))));
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** Within the range of an int, so that sums of two cannot overflow. */
    private static long count(Series in, int row) {
        return Math.max(-Integer.MAX_VALUE, Math.min(Integer.MAX_VALUE, in.integer(row)));
    }

    /** The part of the text that lies between two offsets in code points. */
    private static String slice(String text, long from, long to) {
        int end = (int) Math.max(0, Math.min(length(text), to));
        int start = (int) Math.max(0, Math.min(end, from));
        return text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
    }

    private static void substring(Series[] in, Series out, int row) {
        long from = count(in[1], row) - 1;
        long to = in.length > 2 ? from + count(in[2], row) : Long.MAX_VALUE;
        out.set(row, to < from ? null : slice(in[0].text(row), from, to));
    }

    private static void left(Series[] in, Series out, int row) {
        String text = in[0].text(row);
        long count = count(in[1], row);
        out.setText(row, slice(text, 0, count < 0 ? length(text) + count : count));
    }

    private static void right(Series[] in, Series out, int row) {
        String text = in[0].text(row);
        long count = count(in[1], row);
        out.setText(row, slice(text, count < 0 ? -count : length(text) - count, Long.MAX_VALUE));
    }

    private static Kernel.OfRow trim(boolean leading, boolean trailing) {
        return (in, out, row) -> {
            String text = in[0].text(row);
            String unwanted = in.length > 1 ? in[1].text(row) : " ";
            int from = 0;
            int to = text.length();
            while (leading && from < to && unwanted.indexOf(text.codePointAt(from)) >= 0) {
                from = text.offsetByCodePoints(from, 1);
            }
            while (trailing && from < to && unwanted.indexOf(text.codePointBefore(to)) >= 0) {
                to = text.offsetByCodePoints(to, -1);
            }
            out.setText(row, text.substring(from, to));
        };
    }

    private static Kernel.OfRow pad(boolean before) {
        return (in, out, row) -> {
            String text = in[0].text(row);
            String fill = in.length > 2 ? in[2].text(row) : " ";
            long missing = count(in[1], row) - length(text);
            if (missing <= 0 || fill.isEmpty()) {
                out.setText(row, slice(text, 0, count(in[1], row)));
            } else if (missing > MOST_GROWTH) {
                out.setNull(row);
            } else {
                String padding = slice(fill.repeat((int) missing / length(fill) + 1), 0, missing);
                out.setText(row, before ? padding + text : text + padding);
            }
        };
    }

    private static void replace(Series[] in, Series out, int row) {
        String text = in[0].text(row);
        String old = in[1].text(row);
        String replacement = in[2].text(row);
        long found = occurrences(text, old);
        long length = text.length() + found * (replacement.length() - old.length());
        if (length - Math.max(text.length(), replacement.length()) > MOST_GROWTH) {
            out.setNull(row);
        } else {
            out.setText(row, found == 0 ? text : text.replace(old, replacement));
        }
    }

    /** Those that do not overlap. An empty text occurs nowhere. */
    private static int occurrences(String text, String part) {
        int found = 0;
        for (int at = part.isEmpty() ? -1 : text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length())) {
            found++;
        }
        return found;
    }

    /** With {@code separated}, the first argument stands between the others. */
    private static Kernel concat(boolean separated) {
        return (in, out, rows) -> {
            for (int row = 0; row < rows; row++) {
                if (separated) {
                    out.set(row, in[0].isNull(row) ? null : joined(in, 1, in[0].text(row), row));
                } else {
                    out.set(row, joined(in, 0, "", row));
                }
            }
        };
    }

    /** It passes over NULL. */
    private static @Nullable String joined(Series[] in, int first, String separator, int row) {
        StringJoiner joined = new StringJoiner(separator);
        int longest = separator.length();
        for (int i = first; i < in.length; i++) {
            if (!in[i].isNull(row)) {
                longest = Math.max(longest, in[i].text(row).length());
                if (joined.add(in[i].text(row)).length() - longest > MOST_GROWTH) {
                    return null;
                }
            }
        }
        return joined.toString();
    }

    private static void position(Series[] in, Series out, int row) {
        int at = in[0].text(row).indexOf(in[1].text(row));
        out.setInteger(row, at < 0 ? 0 : in[0].text(row).codePointCount(0, at) + 1);
    }

    /** A negative number counts from the end. A part that is not there is empty. */
    private static void splitPart(Series[] in, Series out, int row) {
        String text = in[0].text(row);
        String separator = in[1].text(row);
        long number = count(in[2], row);
        int last = occurrences(text, separator);
        long wanted = number < 0 ? last + 1 + number : number - 1;
        if (wanted < 0 || wanted > last) {
            out.set(row, number == 0 ? null : "");
            return;
        }
        int from = 0;
        for (int part = 0; part < wanted; part++) {
            from = text.indexOf(separator, from) + separator.length();
        }
        out.setText(row, text.substring(from, wanted == last ? text.length() : text.indexOf(separator, from)));
    }
}
