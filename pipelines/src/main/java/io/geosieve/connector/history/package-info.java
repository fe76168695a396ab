/** What a stream with a retention keeps: recent records as chunks, older ones as Parquet files, and the reading of both as one. */
@NullMarked
package io.geosieve.connector.history;

import org.jspecify.annotations.NullMarked;
