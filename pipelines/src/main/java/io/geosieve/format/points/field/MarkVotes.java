package io.geosieve.format.points.field;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What some numbers say about their decimal mark.
 *
 * @param points how many can only have a decimal point
 * @param commas how many can only have a decimal comma
 * @param doubtful a number such as 1,234 or 1.234, which either reading fits
 */
public record MarkVotes(int points, int commas, @Nullable String doubtful) {
    private static final Numbers POINT = new Numbers('.', true);
    private static final Numbers COMMA = new Numbers(',', true);

    /** Counts the votes. Angles have no thousands, so any mark in one is decimal. */
    public static MarkVotes of(List<String> texts, boolean angles) {
        int points = 0;
        int commas = 0;
        String doubtful = null;
        for (String text : texts) {
            int point = text.indexOf('.');
            int comma = text.indexOf(',');
            if (point < 0 && comma < 0) {
                continue;
            }
            // A look at the usual case spares the start of a run a thousand slow readings.
            boolean lone = Math.min(point, comma) < 0 && (angles || isShortFraction(text, Math.max(point, comma)));
            boolean asPoint = lone ? point >= 0 : Double.isFinite(POINT.parse(text));
            boolean asComma = lone ? comma >= 0 : Double.isFinite(COMMA.parse(text));
            if (asPoint && asComma) {
                doubtful = doubtful == null || comma >= 0 ? text : doubtful;
            } else {
                points += asPoint ? 1 : 0;
                commas += asComma ? 1 : 0;
            }
        }
        return new MarkVotes(points, commas, doubtful);
    }

    private static boolean isShortFraction(String text, int mark) {
        int decimals = text.length() - mark - 1;
        return decimals > 0 && decimals < 3 && Character.isDigit(text.charAt(text.length() - 1));
    }

    public boolean isSilent() {
        return points + commas == 0;
    }

    /** The majority's way. Where the votes are split, nothing is known of thousands. */
    public Numbers numbers() {
        return new Numbers(commas > points ? ',' : '.', (points == 0) != (commas == 0));
    }
}
