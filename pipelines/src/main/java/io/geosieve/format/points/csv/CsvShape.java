package io.geosieve.format.points.csv;

/**
 * What the rows of a delimited file look like.
 *
 * @param width the number of fields in a usual row, which exceeds the header's where rows end with a separator
 * @param endsInNumber whether the header's last column holds numbers. Surplus text after it then shows that the row's
 *     fields have not shifted.
 */
public record CsvShape(CsvSyntax syntax, int width, boolean endsInNumber) {}
