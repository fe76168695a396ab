/** Internal. Reads points from Parquet files. Nothing loads these classes until such a file is met. */
@NullMarked
package io.geosieve.format.points.parquet;

import org.jspecify.annotations.NullMarked;
