/** Types, columns and batches: what every other part of the engine passes around. */
@NullMarked
package io.geosieve.data;

import org.jspecify.annotations.NullMarked;
