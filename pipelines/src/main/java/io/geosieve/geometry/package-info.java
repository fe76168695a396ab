/** Values of the type GEOMETRY: their texts, and their measures and relations on the WGS 84 ellipsoid. */
@NullMarked
package io.geosieve.geometry;

import org.jspecify.annotations.NullMarked;
