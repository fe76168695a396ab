/** The log of a push stream: what its entries hold, its writer, and the feed that reads it. */
@NullMarked
package io.geosieve.connector.push;

import org.jspecify.annotations.NullMarked;
