package io.geosieve.connection;

import io.geosieve.model.Reply;
import io.geosieve.model.RowPosition;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Positions as users hold them: a mark of the query's log and tag, the offset, and the row's number, with dashes between. */
final class Positions {
    private static final Pattern FORM = Pattern.compile("([0-9a-f]{8})-(\\d{1,18})-(\\d{1,18})");

    private Positions() {}

    static String spell(Reply.Route route, RowPosition position) {
        return mark(route) + "-" + position.offset() + "-" + position.row();
    }

    /** Empty for a position in another log, such as that of a query which this one has replaced. */
    static Optional<RowPosition> read(Reply.Route route, String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new RequestException(
                    Reply.Failure.Kind.USAGE,
                    "this is no position of a row. Give one just as it came with its row, such as 3fa94c1e-120-4711");
        }
        return parts.group(1).equals(mark(route))
                ? Optional.of(new RowPosition(Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3))))
                : Optional.empty();
    }

    private static String mark(Reply.Route route) {
        return HexFormat.of().toHexDigits(31 * route.plan().hashCode() + Long.hashCode(route.tag()));
    }
}
