/** Internal. Turns the fields of records into the rows of a batch, whatever the format, and says why it could not. */
@NullMarked
package io.geosieve.format.points.row;

import org.jspecify.annotations.NullMarked;
