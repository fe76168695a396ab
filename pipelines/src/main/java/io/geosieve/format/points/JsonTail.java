package io.geosieve.format.points;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.format.crs.CrsProjection;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.format.points.json.JsonFields;
import io.geosieve.format.points.json.JsonOutline;
import java.util.List;

/**
 * Checks that what follows the records of a JSON document does not change their meaning.
 *
 * @param position the paths of a record's coordinates
 * @param crsKnown whether the options or the start of the document name the coordinate system
 */
record JsonTail(String input, List<String> position, boolean crsKnown) {
    private static final int LONGEST_PATH = 500;

    void check(String json) {
        String crs = JsonOutline.of(json).crs();
        if (crs != null && !crsKnown && !CrsProjection.of(crs).isLonLat()) {
            throw new UsageException(input + ": it names its coordinate system only after the points. Give --crs "
                    + Excerpt.of(crs) + ".");
        }
        if (!position.isEmpty()) {
            String ofFirstRecord = ".0." + position.get(0);
            JsonFields.visit(json, LONGEST_PATH, (path, text) -> {
                if (path.endsWith(ofFirstRecord)) {
                    String array = path.substring(0, path.length() - ofFirstRecord.length())
                            .replaceFirst("^\\.+", "");
                    throw new InputException(input + ": it has several arrays of points, one of them in \""
                            + Excerpt.of(array) + "\". Give each as a file of its own.");
                }
            });
        }
    }
}
