/** What runs a plan's nodes on batches of rows. Operators know nothing of Hazelcast, of SQL text, or of where rows come from. */
@NullMarked
package io.geosieve.operator;

import org.jspecify.annotations.NullMarked;
