/** Internal. The contract between the readers of points and the engine: blocks in, batches out. */
@NullMarked
package io.geosieve.format;

import org.jspecify.annotations.NullMarked;
