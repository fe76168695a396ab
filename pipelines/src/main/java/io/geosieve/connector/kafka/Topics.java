package io.geosieve.connector.kafka;

import io.geosieve.connector.stream.KafkaTopic;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.error.InputException;
import io.geosieve.model.Position;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.protocol.Errors;

/** What is asked of a broker when a plan starts or ends. Each method throws {@link InputException} if it cannot be. */
public record Topics(Connections connections) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final long RETRY_MILLIS = 100;

    /** Where a new plan begins in each partition. */
    public List<Position> start(KafkaTopic topic, StreamSource source) {
        try (Consumer<ByteBuffer, ByteBuffer> consumer = connections.newConsumer(topic)) {
            List<TopicPartition> partitions = partitions(consumer, topic, PATIENCE);
            Uuid id = describe(topic).topicId();
            Map<TopicPartition, Long> offsets = new HashMap<>(
                    source.start() == StreamSource.EARLIEST
                            ? consumer.beginningOffsets(partitions, PATIENCE)
                            : consumer.endOffsets(partitions, PATIENCE));
            if (source.start() != StreamSource.EARLIEST && source.start() != StreamSource.LATEST) {
                long from = Math.max(0, source.start() - source.lateness().toMillis());
                Map<TopicPartition, Long> times =
                        partitions.stream().collect(Collectors.toMap(each -> each, each -> from));
                consumer.offsetsForTimes(times, PATIENCE).forEach((partition, found) -> {
                    if (found != null) {
                        offsets.put(partition, found.offset());
                    }
                });
            }
            return offsets.entrySet().stream()
                    .map(offset -> TopicIds.position(offset.getKey().partition(), offset.getValue(), id))
                    .toList();
        } catch (KafkaException | IllegalArgumentException | SecurityException e) {
            throw new InputException(connections.explain(topic, e));
        }
    }

    /**
     * Checks, without writing any, that rows can go to the topic. It is made if the brokers make topics on first use.
     *
     * @param transactionalId the one that the writer will use
     * @param keyed whether the rows have a key
     */
    void checkWritable(KafkaTopic topic, String transactionalId, boolean keyed) {
        Properties properties = connections.ofProducer(topic);
        properties.put("max.block.ms", Long.toString(PATIENCE.toMillis()));
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(properties)) {
            producer.partitionsFor(topic.topic());
        } catch (TopicAuthorizationException e) {
            throw mayNotWrite(topic);
        } catch (KafkaException | IllegalArgumentException | SecurityException e) {
            throw new InputException(connections.explain(topic, e) + ". Check that the topic exists");
        }
        Set<AclOperation> allowed = describe(topic).authorizedOperations();
        if (allowed != null && !allowed.contains(AclOperation.WRITE)) {
            throw mayNotWrite(topic);
        }
        if (!keyed && allowed != null && allowed.contains(AclOperation.DESCRIBE_CONFIGS) && isCompacted(topic)) {
            throw new InputException(topic + ": the topic's cleanup.policy is compact, so it refuses this query's rows,"
                    + " which have no key. Use a topic whose cleanup.policy is delete");
        }
        properties.put("transactional.id", transactionalId);
        checkTransactions(topic, properties);
    }

    /**
     * Whether the last transaction under this id was committed. False if the brokers cannot tell, as before Kafka 3.0. It throws
     * while the transaction is open, since a commit may still be on its way.
     */
    boolean wasCommitted(KafkaTopic topic, String transactionalId) {
        TransactionState state;
        try {
            state = ask(
                            topic,
                            admin -> admin.describeTransactions(List.of(transactionalId))
                                    .description(transactionalId))
                    .state();
        } catch (InputException e) {
            if (e.getCause() instanceof UnsupportedVersionException
                    || e.getCause() instanceof TransactionalIdNotFoundException) {
                return false;
            }
            throw e;
        }
        if (state == TransactionState.ONGOING) {
            throw new InputException(
                    topic + ": a transaction that was cut short is open until the brokers time it out");
        }
        return state == TransactionState.PREPARE_COMMIT || state == TransactionState.COMPLETE_COMMIT;
    }

    static List<TopicPartition> partitions(Consumer<?, ?> consumer, KafkaTopic topic, Duration patience) {
        List<PartitionInfo> found = consumer.partitionsFor(topic.topic(), patience);
        if (found.isEmpty()) {
            throw new InputException(topic + ": there is no such topic");
        }
        return found.stream()
                .map(each -> new TopicPartition(topic.topic(), each.partition()))
                .toList();
    }

    private void checkTransactions(KafkaTopic topic, Properties properties) {
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(properties)) {
            try {
                producer.initTransactions();
            } finally {
                producer.close(Duration.ZERO);
            }
        } catch (KafkaException e) {
            String reason = connections.explain(topic, e);
            if (e instanceof TimeoutException) {
                reason = topic
                        + ": the brokers answer, but begin no transaction. Check that there are at least as many as"
                        + " their transaction.state.log.replication.factor and transaction.state.log.min.isr."
                        + " A single broker needs both set to 1";
            } else if (reason.contains(Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED.message())) {
                reason = topic + ": an ACL is missing. Allow Write on the transactional ids with the prefix jet.job-";
            } else if (reason.contains(Errors.INVALID_TRANSACTION_TIMEOUT.message())) {
                reason = topic + ": the brokers' transaction.max.timeout.ms is below "
                        + properties.get("transaction.timeout.ms")
                        + ". Raise it, or use a named connection with a lower transaction.timeout.ms";
            }
            throw new InputException(reason);
        }
    }

    private static InputException mayNotWrite(KafkaTopic topic) {
        return new InputException(topic + ": an ACL is missing. Allow Write on the topic");
    }

    private TopicDescription describe(KafkaTopic topic) {
        DescribeTopicsOptions options = new DescribeTopicsOptions().includeAuthorizedOperations(true);
        return Objects.requireNonNull(ask(
                        topic,
                        admin -> admin.describeTopics(List.of(topic.topic()), options)
                                .allTopicNames())
                .get(topic.topic()));
    }

    private boolean isCompacted(KafkaTopic topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.topic());
        return ask(topic, admin -> admin.describeConfigs(List.of(resource)).all()).values().stream()
                .map(config -> config.get("cleanup.policy"))
                .anyMatch(policy -> policy != null && policy.value().contains("compact"));
    }

    /** Asks again while the topic is unknown, since one that was just made reaches the brokers one by one. */
    private <T> T ask(KafkaTopic topic, Function<Admin, KafkaFuture<T>> question) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Admin admin = connections.newAdmin(topic);
        try {
            while (true) {
                try {
                    return question.apply(admin).get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                } catch (ExecutionException e) {
                    if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                        throw new InputException(connections.explain(topic, e), Objects.requireNonNull(e.getCause()));
                    }
                    Thread.sleep(RETRY_MILLIS);
                }
            }
        } catch (java.util.concurrent.TimeoutException e) {
            throw new InputException(connections.explain(topic, e));
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } finally {
            admin.close(Duration.ZERO);
        }
    }
}
