/** What operators keep between batches: its stored form, and how much memory it may take. */
@NullMarked
package io.geosieve.state;

import org.jspecify.annotations.NullMarked;
