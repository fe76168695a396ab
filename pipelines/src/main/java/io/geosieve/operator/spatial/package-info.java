/** The join of points with regions. */
@NullMarked
package io.geosieve.operator.spatial;

import org.jspecify.annotations.NullMarked;
