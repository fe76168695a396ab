package io.geosieve.track;

import java.util.List;

/**
 * The regions of one position, by id and in the order of the layer.
 *
 * @param near those within the distance that the rules name, including those that it is inside; none without a distance
 */
public record FixRegions(List<String> inside, List<String> near) {
    public static final FixRegions NOWHERE = new FixRegions(List.of(), List.of());
}
