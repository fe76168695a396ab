/** Joins with an input that is held in memory, and what all of them have in common. */
@NullMarked
package io.geosieve.operator.join;

import org.jspecify.annotations.NullMarked;
