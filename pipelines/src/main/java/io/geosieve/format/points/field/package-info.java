/** Internal. Reads one field: a number, an angle, a point or a time. */
@NullMarked
package io.geosieve.format.points.field;

import org.jspecify.annotations.NullMarked;
