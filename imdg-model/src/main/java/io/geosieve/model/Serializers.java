package io.geosieve.model;

import com.hazelcast.nio.serialization.compact.CompactSerializer;
import java.util.List;
import java.util.stream.Stream;

/** The Compact serializers of the model. */
public final class Serializers {
    private Serializers() {}

    public static List<CompactSerializer<?>> all() {
        return Stream.of(
                        LayerSerializers.ALL,
                        PartialSerializers.ALL,
                        ControlSerializers.ALL,
                        StreamSerializers.ALL,
                        RequestSerializers.ALL,
                        ReplySerializers.ALL,
                        CatalogSerializers.ALL,
                        RouteSerializers.ALL)
                .flatMap(List::stream)
                .toList();
    }
}
