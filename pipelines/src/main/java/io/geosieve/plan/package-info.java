/** What a query computes: a tree of immutable nodes, which says nothing of how or where it runs. */
@NullMarked
package io.geosieve.plan;

import org.jspecify.annotations.NullMarked;
