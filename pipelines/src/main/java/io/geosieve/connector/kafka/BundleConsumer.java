package io.geosieve.connector.kafka;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.FetchSessionHandler;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;
import org.apache.kafka.clients.consumer.internals.ConsumerMetadata;
import org.apache.kafka.clients.consumer.internals.ConsumerNetworkClient;
import org.apache.kafka.clients.consumer.internals.ConsumerUtils;
import org.apache.kafka.clients.consumer.internals.Deserializers;
import org.apache.kafka.clients.consumer.internals.Fetch;
import org.apache.kafka.clients.consumer.internals.FetchConfig;
import org.apache.kafka.clients.consumer.internals.FetchMetricsManager;
import org.apache.kafka.clients.consumer.internals.Fetcher;
import org.apache.kafka.clients.consumer.internals.OffsetFetcher;
import org.apache.kafka.clients.consumer.internals.SubscriptionState;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.internals.ClusterResourceListeners;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.apache.kafka.common.utils.LogContext;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;

/**
 * A consumer without a group, whose records are {@link Bundles}. {@code KafkaConsumer} makes some 400 bytes of objects for
 * each message, which costs as much as parsing and joining it. This is put together from the same parts, so leaders,
 * transactions, truncation and security are still Kafka's work. They are internal: check this when the client is upgraded.
 */
final class BundleConsumer implements TopicConsumer {
    private final Metrics metrics;
    private final SubscriptionState positions;
    private final ConsumerMetadata metadata;
    private final ConsumerNetworkClient network;
    private final Fetcher<ByteBuffer, ByteBuffer> fetcher;
    private final OffsetFetcher offsets;
    private final FetchedMessages polled = new FetchedMessages();

    BundleConsumer(Properties properties) {
        ConsumerConfig config = new ConsumerConfig(properties);
        FetchConfig fetching = new FetchConfig(config);
        LogContext log = new LogContext();
        ApiVersions versions = new ApiVersions();
        metrics = ConsumerUtils.createMetrics(config, Time.SYSTEM, List.of());
        FetchMetricsManager counts = ConsumerUtils.createFetchMetricsManager(metrics);
        long backoff = config.getLong(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG);
        positions = ConsumerUtils.createSubscriptionState(config, log);
        metadata = new ConsumerMetadata(config, positions, log, new ClusterResourceListeners());
        metadata.bootstrap(ClientUtils.parseAndValidateAddresses(config));
        network = ConsumerUtils.createConsumerNetworkClient(
                config, metrics, log, versions, Time.SYSTEM, metadata, counts.throttleTimeSensor(), backoff, null);
        Deserializers<ByteBuffer, ByteBuffer> views =
                new Deserializers<>(new ByteBufferDeserializer(), new ByteBufferDeserializer());
        fetcher = new Fetcher<>(log, network, metadata, positions, fetching, views, counts, Time.SYSTEM, versions) {
            @Override
            protected void handleFetchSuccess(
                    Node broker, FetchSessionHandler.FetchRequestData request, ClientResponse response) {
                bundle((FetchResponse) response.responseBody());
                super.handleFetchSuccess(broker, request, response);
            }
        };
        offsets = new OffsetFetcher(
                log,
                network,
                metadata,
                positions,
                Time.SYSTEM,
                backoff,
                config.getInt(ConsumerConfig.REQUEST_TIMEOUT_MS_CONFIG),
                fetching.isolationLevel,
                versions);
    }

    @Override
    public void assign(Set<TopicPartition> partitions) {
        positions.assignFromUser(partitions);
        metadata.requestUpdateForNewTopics();
    }

    @Override
    public void seek(TopicPartition partition, OffsetAndMetadata to) {
        to.leaderEpoch().ifPresent(epoch -> metadata.updateLastSeenEpochIfNewer(partition, epoch));
        positions.seekUnvalidated(
                partition,
                new SubscriptionState.FetchPosition(to.offset(), to.leaderEpoch(), metadata.currentLeader(partition)));
    }

    @Override
    public void seekToBeginning(TopicPartition partition) {
        positions.requestOffsetReset(partition, OffsetResetStrategy.EARLIEST);
    }

    @Override
    public OptionalLong position(TopicPartition partition) {
        return Optional.ofNullable(positions.validPosition(partition))
                .map(position -> OptionalLong.of(position.offset))
                .orElse(OptionalLong.empty());
    }

    @Override
    public Fetched poll(Duration patience, ToLongFunction<TopicPartition> wanted) {
        offsets.validatePositionsIfNeeded();
        offsets.resetPositionsIfNeeded();
        Fetch<ByteBuffer, ByteBuffer> fetch = fetcher.collectFetch();
        if (fetch.isEmpty()) {
            ask();
            network.poll(Time.SYSTEM.timer(patience), () -> !fetcher.hasAvailableFetches());
            fetch = fetcher.collectFetch();
        }
        // The brokers work on the next while this is read.
        ask();
        network.transmitSends();
        fetch.records()
                .forEach((partition, bundles) -> bundles.forEach(
                        bundle -> polled.add(partition.partition(), wanted.applyAsLong(partition), bundle.value())));
        return polled;
    }

    @Override
    public Uuid topicId(String topic) {
        return metadata.topicIds().getOrDefault(topic, Uuid.ZERO_UUID);
    }

    @Override
    public void close() {
        polled.clear();
        Utils.closeQuietly(() -> fetcher.close(Time.SYSTEM.timer(0)), "the fetcher");
        Utils.closeQuietly(network, "the connections");
        metrics.close();
    }

    private void ask() {
        offsets.validatePositionsOnMetadataChange();
        fetcher.sendFetches();
    }

    private static void bundle(FetchResponse response) {
        response.data().responses().stream()
                .flatMap(topic -> topic.partitions().stream())
                .forEach(partition ->
                        partition.setRecords(Bundles.of((MemoryRecords) FetchResponse.recordsOrFail(partition))));
    }
}
