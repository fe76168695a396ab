/** Internal. Opens files and streams of points: finds their format, columns and conventions, and picks the reader. */
@NullMarked
package io.geosieve.format.points;

import org.jspecify.annotations.NullMarked;
