/** Choosing which records of a block are read, and with what weight. */
@NullMarked
package io.geosieve.operator.sampling;

import org.jspecify.annotations.NullMarked;
