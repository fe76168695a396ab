/** A durable log of byte entries in a shared folder, with one writer at a time. {@link io.geosieve.log.Log} is the way in. */
@NullMarked
package io.geosieve.log;

import org.jspecify.annotations.NullMarked;
