/** Each entity's latest row, step by step. */
@NullMarked
package io.geosieve.operator.latest;

import org.jspecify.annotations.NullMarked;
