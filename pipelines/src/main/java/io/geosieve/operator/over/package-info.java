/** Window functions: values that a row takes from the other rows of its partition. */
@NullMarked
package io.geosieve.operator.over;

import org.jspecify.annotations.NullMarked;
