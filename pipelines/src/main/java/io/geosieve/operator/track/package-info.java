/** The table functions SYNOPSIS and EVENTS. */
@NullMarked
package io.geosieve.operator.track;

import org.jspecify.annotations.NullMarked;
