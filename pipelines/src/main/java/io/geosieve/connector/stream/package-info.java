/** Internal. Streams: their definition, their feeds, and the progress of event time. */
@NullMarked
package io.geosieve.connector.stream;

import org.jspecify.annotations.NullMarked;
