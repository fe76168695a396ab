package io.geosieve.format.write;

import io.geosieve.data.Column;
import io.geosieve.model.Feature;
import java.io.Writer;
import java.util.List;

/** The forms in which rows are printed. */
public enum OutputFormat {
    TABLE,
    CSV,
    JSONL,
    GEOJSON,
    HTML;

    /** Whether {@link #open} looks at the features. */
    public boolean drawsRegions() {
        return this == GEOJSON || this == HTML;
    }

    /** Starts a document. The features give the geometry of each row's region. */
    public RowWriter open(Writer out, List<Column> columns, List<Feature> features) {
        return switch (this) {
            case TABLE -> new TableWriter(out, columns);
            case CSV -> new CsvRowWriter(out, columns);
            case JSONL -> new JsonLinesWriter(out, columns);
            case GEOJSON -> new GeoJsonWriter(out, columns, features);
            case HTML -> new HtmlWriter(out, columns, features);
        };
    }
}
