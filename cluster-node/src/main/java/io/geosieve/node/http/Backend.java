package io.geosieve.node.http;

import io.geosieve.connection.Connection;
import io.geosieve.connection.Result;
import io.geosieve.connection.Start;
import io.geosieve.model.Feature;
import io.geosieve.model.Service;
import java.util.List;
import java.util.Optional;

/** What the API answers from: a member's cluster, or the demo. Thread-safe. Failures are those that {@code Refusal} explains. */
public interface Backend {
    ClusterFacts status();

    /** The named queries, sorted. */
    List<String> queries();

    QueryFacts query(String name);

    List<Feature> layer(String name);

    /** The caller closes the result. */
    Result follow(String query, Start start);

    /** Empty where there is no catalog, and so neither statements nor streams. */
    Optional<Connection> connection();

    /** This member's own answers, with no way through the grid. Empty where there is no catalog. */
    default Optional<Service> service() {
        return Optional.empty();
    }
}
