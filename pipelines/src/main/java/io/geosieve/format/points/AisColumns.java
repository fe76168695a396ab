package io.geosieve.format.points;

import io.geosieve.format.points.row.NotAvailable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the columns in which AIS has a number for "not available" (ITU-R M.1371). */
final class AisColumns {
    private static final Map<Pattern, Float> CODES = Map.of(
            Pattern.compile("(ais|ship|vessel)?(sog|speed|speedoverground)(kn|kts?|knots?)?"), 102.3f,
            Pattern.compile("(ais|ship|vessel)?(cog|course|courseoverground)(deg|degrees)?"), 360f,
            Pattern.compile("(ais|ship|vessel)?(true)?(heading|hdg)(true)?(deg|degrees)?"), 511f);

    private AisColumns() {}

    /** With {@code partial}, records may have keys beyond these names, so each shows by itself whether it has an MMSI. */
    static NotAvailable of(List<String> names, boolean partial) {
        boolean ais =
                names.stream().anyMatch(name -> name.toLowerCase(Locale.ROOT).contains("mmsi"));
        Map<Integer, Float> codes = new HashMap<>();
        for (int column = 0; (ais || partial) && column < names.size(); column++) {
            String path = names.get(column);
            String name = String.join("", ColumnNames.words(path.substring(path.lastIndexOf('.') + 1)));
            for (Map.Entry<Pattern, Float> code : CODES.entrySet()) {
                if (code.getKey().matcher(name).matches()) {
                    codes.put(column, code.getValue());
                }
            }
        }
        return new NotAvailable(codes, ais);
    }
}
