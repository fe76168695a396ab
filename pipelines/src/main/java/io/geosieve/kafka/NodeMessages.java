package io.geosieve.kafka;

import io.geosieve.stream.StreamPlan;
import io.geosieve.stream.TrackLane;
import io.geosieve.track.Atlas;
import io.geosieve.track.Node;
import io.geosieve.track.NodeRows;
import io.geosieve.track.NodeSieve;
import io.geosieve.track.RdfText;
import io.geosieve.track.Tracking;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The results of tracks as Kafka messages: each row as JSON, or each node as RDF with the events that have a row. The key is
 * the query and the entity, so that an entity's messages stay in order. One thread.
 */
public final class NodeMessages implements TrackLane.Messenger {
    private final RowMessages rows;
    private final RowMessages keys;
    private final NodeRows cells;
    private final @Nullable RdfText rdf;
    private final boolean synopsis;
    private final Supplier<Atlas> atlas;

    /** The supplier gives the current layer of the tracks. */
    public NodeMessages(StreamPlan plan, Supplier<Atlas> atlas) {
        this.atlas = atlas;
        Tracking tracking = Objects.requireNonNull(plan.tracking());
        rows = new RowMessages(plan.name(), plan.plan().columns(), List.of());
        keys = new RowMessages(plan.name(), tracking.plan().columns().subList(0, 1), List.of(0));
        cells = new NodeRows(tracking.plan());
        rdf = tracking.rdf() == null ? null : new RdfText(tracking.rdf());
        synopsis = tracking.plan().isSynopsis();
    }

    @Override
    public List<String> messages(List<NodeSieve.Traced> results) {
        List<String> messages = new ArrayList<>();
        for (int from = 0, to = 1; from < results.size(); from = to++) {
            Node node = results.get(from).node();
            while (rdf != null && to < results.size() && results.get(to).node().equals(node)) {
                to++;
            }
            messages.add(keys.key(Collections.singletonList(cells.entity(node))).orElseThrow());
            messages.add(
                    rdf == null
                            ? rows.value(results.get(from).cells())
                            : rdf.message(
                                    synopsis ? node : chosen(node, results.subList(from, to)),
                                    atlas.get().borders()));
        }
        return messages;
    }

    private static Node chosen(Node node, List<NodeSieve.Traced> results) {
        return new Node(
                node.entity(),
                node.fix(),
                node.labels(),
                results.stream()
                        .map(result -> node.links().get(result.row()))
                        .distinct()
                        .toList());
    }
}
