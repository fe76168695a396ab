package io.geosieve.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads what a query of {@link Fleet#select} has committed to a topic. */
final class Topic {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Topic() {}

    /** Waits until the last rows are the expected ones, and returns the key of each final row, in order. */
    static List<String> awaitExactly(Broker broker, String topic, Map<String, Fleet.Totals> expected, Members members) {
        Map<String, Fleet.Totals> last = new TreeMap<>();
        List<String> finalKeys = new ArrayList<>();
        try (KafkaConsumer<String, String> consumer = broker.newConsumer(Map.of())) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            Await.until(
                    () -> {
                        for (ConsumerRecord<String, String> message : consumer.poll(Duration.ofMillis(200))) {
                            JsonNode row = parse(message.value());
                            String key = Fleet.key(
                                    OffsetDateTime.parse(row.get("window_start").asText())
                                            .toInstant()
                                            .toEpochMilli(),
                                    row.get("name").asText());
                            last.put(
                                    key,
                                    new Fleet.Totals(
                                            row.get("n").asLong(),
                                            row.get("total").asDouble()));
                            if (!row.get("note").asText().contains("provisional")) {
                                assertThat(last.get(key)).as(message.value()).isEqualTo(expected.get(key));
                                finalKeys.add(message.key());
                            }
                        }
                        return last.equals(expected);
                    },
                    () -> last.size() + " of " + expected.size() + " keys in " + topic + "\n" + members.logs());
        }
        return finalKeys;
    }

    /** Past any open transaction, so that it is the same before and after the markers are written. */
    static long end(Broker broker, String topic) {
        TopicPartition partition = new TopicPartition(topic, 0);
        try (KafkaConsumer<String, String> consumer =
                broker.newConsumer(Map.of("isolation.level", "read_uncommitted"))) {
            return consumer.endOffsets(List.of(partition)).get(partition);
        }
    }

    private static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new AssertionError(json, e);
        }
    }
}
