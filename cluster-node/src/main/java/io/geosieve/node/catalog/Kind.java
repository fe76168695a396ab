package io.geosieve.node.catalog;

import io.geosieve.model.CatalogEntry;
import java.util.Locale;

/** What a name in the catalog can stand for. */
public enum Kind {
    LAYER,
    TABLE,
    STREAM,
    VIEW,
    QUERY;

    public static Kind of(CatalogEntry entry) {
        return valueOf(entry.kind().toUpperCase(Locale.ROOT));
    }

    /** As it is stored, and as messages say it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
