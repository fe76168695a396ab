/** Runs a plan: compiles its nodes into operators, keeps event time, and passes parcels from readers to lanes to the merge. */
@NullMarked
package io.geosieve.runtime;

import org.jspecify.annotations.NullMarked;
