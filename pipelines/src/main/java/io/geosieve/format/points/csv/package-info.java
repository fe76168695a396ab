/** Internal. Finds the records and fields of delimited text. */
@NullMarked
package io.geosieve.format.points.csv;

import org.jspecify.annotations.NullMarked;
