/** ORDER BY and LIMIT, and the sort that spills to disk. */
@NullMarked
package io.geosieve.operator.sort;

import org.jspecify.annotations.NullMarked;
