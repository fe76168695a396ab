/** Rewrites of a plan, one to a class. None changes a query's rows. */
@NullMarked
package io.geosieve.plan.rule;

import org.jspecify.annotations.NullMarked;
