/** Internal. Finds the records and fields of JSON. */
@NullMarked
package io.geosieve.format.points.json;

import org.jspecify.annotations.NullMarked;
