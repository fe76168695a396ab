/** The log of a continuous plan's rows, from which subscribers, Kafka and other queries get them. */
@NullMarked
package io.geosieve.connector.rows;

import org.jspecify.annotations.NullMarked;
