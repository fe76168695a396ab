/** Internal. Result rows as a table, CSV, JSON Lines or GeoJSON, and files that are written whole or not at all. */
@NullMarked
package io.geosieve.format.write;

import org.jspecify.annotations.NullMarked;
