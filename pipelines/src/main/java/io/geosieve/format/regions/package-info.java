/** Internal. Region files in each format, and the checks and repairs that turn their polygons into features. */
@NullMarked
package io.geosieve.format.regions;

import org.jspecify.annotations.NullMarked;
