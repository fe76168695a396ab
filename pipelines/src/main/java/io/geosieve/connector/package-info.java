/** What a plan needs to read each kind of stream. */
@NullMarked
package io.geosieve.connector;

import org.jspecify.annotations.NullMarked;
