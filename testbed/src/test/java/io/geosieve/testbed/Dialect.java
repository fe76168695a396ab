package io.geosieve.testbed;

/** One text holds a query for both engines: «this» is only for GeoSieve, and ‹this› only for DuckDB. The marks may nest. */
enum Dialect {
    GEOSIEVE('‹', '›'),
    DUCKDB('«', '»');

    private final char skipFrom;
    private final char skipTo;

    Dialect(char skipFrom, char skipTo) {
        this.skipFrom = skipFrom;
        this.skipTo = skipTo;
    }

    String of(String marked) {
        StringBuilder sql = new StringBuilder();
        int skipping = 0;
        for (char c : marked.toCharArray()) {
            skipping += c == skipFrom ? 1 : c == skipTo ? -1 : 0;
            if (skipping == 0 && "«»‹›".indexOf(c) < 0) {
                sql.append(c);
            }
        }
        return sql.toString();
    }
}
