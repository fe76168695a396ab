/** Internal. Coordinate systems, and the way from each of them to WGS 84 longitude and latitude. */
@NullMarked
package io.geosieve.format.crs;

import org.jspecify.annotations.NullMarked;
