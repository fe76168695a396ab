package io.geosieve.format.points;

import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.field.WktPoint;
import java.util.List;
import java.util.Set;

/** R writes a name before each row and none for that column in the header, which so stands one field to the left. */
final class RowNames {
    private RowNames() {}

    /** What the rows below a header show. */
    enum Verdict {
        ABSENT,
        PRESENT,
        /** The coordinates could be in either place. */
        UNCLEAR
    }

    /** {@code position} holds the places of the coordinates among the header's {@code names} fields. */
    static Verdict judge(byte[] text, int names, List<Integer> position, CsvRows data) {
        List<String> firsts = data.column(0);
        boolean possible = !position.isEmpty()
                && data.usualWidth() == names + 1
                && !data.column(names).stream().allMatch(String::isEmpty)
                && Set.copyOf(firsts).size() == firsts.size();
        if (!possible || !holdsCoordinates(data, position, 1)) {
            return Verdict.ABSENT;
        }
        boolean counted = firsts.stream().allMatch(name -> name.matches("\\d+"));
        if (!holdsCoordinates(data, position, 0)) {
            return Verdict.PRESENT;
        }
        // Only R quotes a row's number and leaves other numbers bare.
        boolean quoted = data.rows().stream().allMatch(row -> text[row.start()] == '"');
        CsvRows.Row first = data.rows().get(0);
        String coordinate = '"' + data.column(position.get(0) + 1).get(0) + '"';
        boolean bare = !Lines.text(text, first.start(), first.next()).contains(coordinate);
        return counted && quoted && bare ? Verdict.PRESENT : Verdict.UNCLEAR;
    }

    private static boolean holdsCoordinates(CsvRows data, List<Integer> position, int shift) {
        return position.stream()
                .allMatch(column -> data.column(column + shift).stream()
                        .anyMatch(text -> text.matches("[-+]?\\d*[.,]\\d+") || WktPoint.isMeant(text)));
    }
}
