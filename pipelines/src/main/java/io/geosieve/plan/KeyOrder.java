package io.geosieve.plan;

import java.util.Comparator;

/** The order of the keys of a table function: numbers without a sign by their value, then all others as text. */
public final class KeyOrder {
    public static final Comparator<String> ASCENDING =
            Comparator.comparingInt(KeyOrder::digits).thenComparing(Comparator.naturalOrder());

    private KeyOrder() {}

    private static int digits(String key) {
        int point = key.indexOf('.');
        for (int i = 0; i < key.length(); i++) {
            if (i != point && (key.charAt(i) < '0' || key.charAt(i) > '9')) {
                return Integer.MAX_VALUE;
            }
        }
        return point < 0 ? key.length() : point;
    }
}
