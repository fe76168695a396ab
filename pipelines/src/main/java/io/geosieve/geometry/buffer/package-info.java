/** Buffers in metres. Apart from its parent because it uses the readers of regions, which the writers must not. */
@NullMarked
package io.geosieve.geometry.buffer;

import org.jspecify.annotations.NullMarked;
