package io.geosieve.format.regions;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A feature as it waits for the end of its file, which may still name the coordinate system or the id property.
 *
 * @param ids what each candidate for the id holds here, in the order of preference
 */
record Draft(
        RegionShape shape,
        List<@Nullable String> ids,
        String properties,
        @Nullable String floor,
        @Nullable String ceiling) {}
