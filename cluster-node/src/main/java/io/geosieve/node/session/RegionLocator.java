package io.geosieve.node.session;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.data.Column;
import io.geosieve.error.UsageException;
import io.geosieve.geo.Layer;
import io.geosieve.geo.Matches;
import io.geosieve.geo.RegionIndex;
import io.geosieve.geo.RegionLookup;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.Feature;
import io.geosieve.model.Heading;
import io.geosieve.model.Reply;
import io.geosieve.model.Request;
import io.geosieve.model.RowCodec;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.runtime.jet.LayerStore;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Finds the regions at single points. It keeps an index for each layer that it was asked about. Thread-safe. */
final class RegionLocator {
    private static final Heading HEADING = new Heading(List.of("region"), List.of(Column.Type.REGION.name()), null);

    private final HazelcastInstance member;
    private final Catalog catalog;
    private final Map<Key, Finder> finders = new ConcurrentHashMap<>();

    private record Key(String entryId, boolean levels) {}

    private record Finder(List<String> ids, RegionLookup lookup) {
        synchronized List<List<String>> find(Request.Locate point) {
            Matches matches = new Matches();
            lookup.match(
                    new double[] {point.lon()},
                    new double[] {point.lat()},
                    new double[] {point.altitude()},
                    1,
                    matches);
            return IntStream.range(0, matches.size())
                    .map(matches::region)
                    .sorted()
                    .mapToObj(region -> List.of(ids.get(region)))
                    .toList();
        }
    }

    RegionLocator(HazelcastInstance member, Catalog catalog) {
        this.member = member;
        this.catalog = catalog;
    }

    Reply.Page locate(CatalogEntry layer, Request.Locate point) {
        if (!(Math.abs(point.lon()) <= 180 && Math.abs(point.lat()) <= 90)) {
            throw new UsageException(
                    "(" + point.lon() + ", " + point.lat() + ") is not on the globe. Give longitude, then latitude");
        }
        Finder finder = finders.computeIfAbsent(
                new Key(layer.id(), !Double.isNaN(point.altitude())), key -> load(layer, key.levels()));
        return new Reply.Page(HEADING, RowCodec.encode(finder.find(point)), null, List.of());
    }

    void retain(Set<String> entryIds) {
        finders.keySet().removeIf(key -> !entryIds.contains(key.entryId()));
    }

    private Finder load(CatalogEntry entry, boolean levels) {
        if (!catalog.isPublished(entry)) {
            throw new RefusedException(
                    Reply.Failure.Kind.UNAVAILABLE, "the layer " + entry.name() + " is not loaded yet");
        }
        Layer layer = new LayerStore(member).load(entry.name());
        List<Feature> features = levels
                ? layer.features()
                : layer.features().stream()
                        .map(feature -> new Feature(
                                feature.regionId(),
                                feature.wkb(),
                                feature.properties(),
                                Double.NEGATIVE_INFINITY,
                                Double.POSITIVE_INFINITY))
                        .toList();
        RegionIndex index = RegionIndex.compile(new Layer(features, layer.cover()), false);
        return new Finder(index.regionIds(), index.newLookup());
    }
}
