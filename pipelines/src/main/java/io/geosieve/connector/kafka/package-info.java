/** Kafka as a source of blocks, and what else plans ask of a broker. */
@NullMarked
package io.geosieve.connector.kafka;

import org.jspecify.annotations.NullMarked;
