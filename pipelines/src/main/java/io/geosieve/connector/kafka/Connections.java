package io.geosieve.connector.kafka;

import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The client properties of the Kafka clusters that a member knows. They never leave it. */
public final class Connections {
    private final Map<String, Map<String, String>> named = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final UnaryOperator<String> hideSecrets;

    public Connections(Map<String, Map<String, String>> named, UnaryOperator<String> hideSecrets) {
        this.named.putAll(named);
        this.hideSecrets = hideSecrets;
    }

    public Consumer<ByteBuffer, ByteBuffer> newConsumer(KafkaTopic topic) {
        return new KafkaConsumer<>(ofConsumer(topic));
    }

    public TopicConsumer newBundleConsumer(KafkaTopic topic) {
        return new BundleConsumer(ofConsumer(topic));
    }

    /** A connection may tune fetching, but not how offsets are kept or damage is found. */
    private Properties ofConsumer(KafkaTopic topic) {
        if (named.getOrDefault(topic.cluster(), Map.of()).containsKey("interceptor.classes")) {
            throw new UsageException(topic + ": GeoSieve reads whole batches of messages, which no interceptor can see."
                    + " Take interceptor.classes out of the connection");
        }
        Properties properties = properties(topic);
        properties.putIfAbsent("isolation.level", "read_committed");
        // A feed can seek only between fetches.
        properties.putIfAbsent("fetch.max.bytes", "4194304");
        properties.putIfAbsent("fetch.max.wait.ms", "100");
        properties.putIfAbsent("metadata.max.age.ms", "1000");
        properties.putIfAbsent("receive.buffer.bytes", "-1");
        properties.remove("group.id");
        properties.put("enable.auto.commit", "false");
        properties.put("auto.offset.reset", "none");
        properties.put("allow.auto.create.topics", "false");
        properties.put("check.crcs", "true");
        properties.put("key.deserializer", ByteBufferDeserializer.class.getName());
        properties.put("value.deserializer", ByteBufferDeserializer.class.getName());
        return properties;
    }

    Admin newAdmin(KafkaTopic topic) {
        return Admin.create(properties(topic));
    }

    /** For a transactional producer of text. */
    public Properties ofProducer(KafkaTopic topic) {
        Properties properties = properties(topic);
        // A transaction whose writer has died holds up the next writer, and the topic's readers, for this long.
        properties.putIfAbsent("transaction.timeout.ms", "15000");
        properties.putIfAbsent("max.block.ms", "10000");
        properties.putIfAbsent("retry.backoff.ms", "20");
        properties.remove("transactional.id");
        properties.put("key.serializer", StringSerializer.class.getName());
        properties.put("value.serializer", StringSerializer.class.getName());
        return properties;
    }

    /** One line on a client's failure, without secrets. */
    public String explain(KafkaTopic topic, Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null && !(root instanceof org.apache.kafka.common.errors.AuthenticationException)) {
            root = root.getCause();
        }
        if (root instanceof InputException) {
            return String.valueOf(root.getMessage());
        }
        boolean silent =
                root instanceof org.apache.kafka.common.errors.TimeoutException || root instanceof TimeoutException;
        String reason = silent ? "the brokers do not answer" : Objects.toString(root.getMessage(), root.toString());
        return topic + ": " + hideSecrets.apply(reason).replaceAll("\\s+", " ");
    }

    /** Every client is made from these, so none is let loose on a port that is no broker's. */
    private Properties properties(KafkaTopic topic) {
        Properties properties = new Properties();
        properties.put("enable.metrics.push", "false");
        properties.put("reconnect.backoff.max.ms", "500");
        // Otherwise a client asks only the brokers that it last knew, though all may have returned at other addresses.
        properties.put("metadata.recovery.strategy", "rebootstrap");
        if (!topic.usesConnection()) {
            properties.put("bootstrap.servers", topic.cluster());
        } else if (named.containsKey(topic.cluster())) {
            properties.putAll(named.get(topic.cluster()));
        } else {
            throw new UsageException(topic + ": the members have no Kafka connection \"" + topic.cluster() + "\""
                    + (named.isEmpty() ? "" : ", only " + String.join(", ", named.keySet()))
                    + ". A broker needs its port, as in kafka://" + topic.cluster() + ":9092/" + topic.topic());
        }
        Optional<String> fault;
        try {
            fault = BrokerProbe.fault(properties);
        } catch (KafkaException | IllegalArgumentException e) {
            throw new InputException(explain(topic, e));
        }
        if (fault.isPresent()) {
            throw new InputException(topic + ": " + fault.get());
        }
        return properties;
    }
}
