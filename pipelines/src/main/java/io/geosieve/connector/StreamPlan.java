package io.geosieve.connector;

import io.geosieve.connector.history.Lookback;
import io.geosieve.connector.kafka.KafkaWriter;
import io.geosieve.connector.kafka.RowMessages;
import io.geosieve.connector.rows.LogLimits;
import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.plan.Plan;
import io.geosieve.plan.Scan;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A plan on endless streams: all that its job needs.
 *
 * @param name its query's, for people and for the keys of its Kafka messages
 * @param into null unless its rows also go to Kafka
 * @param limits those of its log of rows
 */
public record StreamPlan(String name, Plan plan, @Nullable KafkaTopic into, LogLimits limits) implements Serializable {
    /** Names its job, resume point and results, and is never used again. */
    public String id() {
        return plan.id();
    }

    public Optional<KafkaWriter.Target> target() {
        return Optional.ofNullable(into)
                .map(topic -> new KafkaWriter.Target(id(), topic, new RowMessages(name, plan.root())));
    }

    /** One for each branch. */
    public List<LiveSource> sources() {
        return plan.root()
                .flow(Scan.class)
                .map(scan -> (LiveSource) scan.source())
                .toList();
    }

    public List<StreamSource> streams() {
        return sources().stream().map(LiveSource::stream).toList();
    }

    /** Null unless it also reads a history, which only a plan of one stream does. */
    public @Nullable Lookback lookback() {
        return sources().get(0).lookback();
    }

    /** Whether some of its state is in lanes, and so is too large for its checkpoint. */
    public boolean hasLanes() {
        return plan.branches().stream().anyMatch(branch -> branch.keyed() != null);
    }
}
