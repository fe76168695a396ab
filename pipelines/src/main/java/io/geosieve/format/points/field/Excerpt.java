package io.geosieve.format.points.field;

import io.geosieve.format.write.SafeText;

/** A user's text as part of a one-line message. */
public final class Excerpt {
    private static final int LENGTH = 100;

    private Excerpt() {}

    /** The start of the text, with nothing in it that a terminal would act on. */
    public static String of(String text) {
        return SafeText.forTerminal(text.length() > LENGTH ? text.substring(0, LENGTH) + "..." : text);
    }
}
