/** The runtime as a Jet job, and what it keeps in the grid. */
@NullMarked
package io.geosieve.runtime.jet;

import org.jspecify.annotations.NullMarked;
