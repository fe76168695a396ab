/** Internal. Gets the bytes of an input, unzipped and as UTF-8, and cuts them into blocks of whole records. */
@NullMarked
package io.geosieve.format.points.bytes;

import org.jspecify.annotations.NullMarked;
