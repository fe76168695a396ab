/** Groups and windows: each thread adds rows to cells, and the merge makes rows of those. */
@NullMarked
package io.geosieve.operator.aggregate;

import org.jspecify.annotations.NullMarked;
