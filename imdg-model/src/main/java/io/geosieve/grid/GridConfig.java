package io.geosieve.grid;

import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.config.Config;
import com.hazelcast.config.JavaSerializationFilterConfig;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.MapConfig;
import com.hazelcast.config.MergePolicyConfig;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.config.RingbufferConfig;
import com.hazelcast.config.SerializationConfig;
import com.hazelcast.config.SplitBrainProtectionConfig;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.logging.Logger;
import com.hazelcast.spi.merge.DiscardMergePolicy;
import io.geosieve.model.GridNames;
import io.geosieve.model.Serializers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Every Hazelcast configuration of the product. By default Hazelcast listens on all interfaces, sends multicast, asks
 * cloud metadata services and phones home; all of that is switched off here.
 */
public final class GridConfig {
    /** The name of the split-brain protection. A cluster of one has none. */
    public static final String QUORUM = "geosieve.quorum";

    private static final String LOOPBACK = "127.0.0.1";

    private static final int BACKUPS = 2;

    /** Few, so that they have all moved soon after a member dies; a cluster has about five members. */
    private static final int PARTITIONS = 61;

    private static final int RATE_ORDERS = 1024;
    private static final String SILENCE_SECONDS = "5";

    private GridConfig() {}

    /**
     * A member of a cluster, which talks to the listed members only.
     *
     * @param clusterName a secret, since Hazelcast admits whoever knows it
     * @param expectedMembers over half of them are the quorum
     */
    public static Config member(String clusterName, String bind, int port, List<String> members, int expectedMembers) {
        Config config = quiet(clusterName, bind, port);
        config.getNetworkConfig().setReuseAddress(true);
        config.getNetworkConfig()
                .getJoin()
                .getTcpIpConfig()
                .setEnabled(!members.isEmpty())
                .setMembers(members);
        config.getJetConfig()
                .setBackupCount(BACKUPS)
                .setScaleUpDelayMillis(2000)
                .setCooperativeThreadCount(1);
        config.setProperty("hazelcast.partition.count", Integer.toString(PARTITIONS));
        config.setProperty("hazelcast.heartbeat.interval.seconds", "1");
        config.setProperty("hazelcast.max.no.heartbeat.seconds", SILENCE_SECONDS);
        config.setProperty("hazelcast.merge.first.run.delay.seconds", SILENCE_SECONDS);
        config.setProperty("hazelcast.merge.next.run.delay.seconds", SILENCE_SECONDS);
        // A member that takes over waits for the others to notice too. If it gave up sooner, it would split the
        // majority.
        config.setProperty("hazelcast.mastership.claim.timeout.seconds", "60");
        config.setProperty("hazelcast.socket.connect.timeout.seconds", SILENCE_SECONDS);
        config.setProperty("hazelcast.wait.seconds.before.join", "0");
        config.setProperty("hazelcast.io.thread.count", "1");
        // A write whose backups are not confirmed must fail, or its writer would take it for safe.
        config.setProperty("hazelcast.operation.fail.on.indeterminate.state", "true");
        config.setProperty("hazelcast.jet.job.results.ttl.seconds", "600");
        // Only reports pass between processors, so they need not look for work thousands of times a second.
        config.setProperty("hazelcast.jet.idle.cooperative.min.microseconds", "500");
        config.setProperty("hazelcast.jet.idle.cooperative.max.microseconds", "2000");
        config.setProperty("hazelcast.jet.idle.noncooperative.min.microseconds", "200");
        config.setProperty("hazelcast.jet.job.scan.period", "1000");
        int quorum = expectedMembers / 2 + 1;
        String protection = quorum > 1 ? QUORUM : null;
        if (protection != null) {
            config.addSplitBrainProtectionConfig(new SplitBrainProtectionConfig(protection, true, quorum));
        }
        MergePolicyConfig discard = new MergePolicyConfig().setPolicy(DiscardMergePolicy.class.getName());
        config.addMapConfig(new MapConfig("default")
                .setBackupCount(BACKUPS)
                .setSplitBrainProtectionName(protection)
                .setMergePolicyConfig(discard));
        config.getRingbufferConfigs()
                .values()
                .forEach(ring -> ring.setBackupCount(BACKUPS)
                        .setSplitBrainProtectionName(protection)
                        .setMergePolicyConfig(discard));
        return config;
    }

    /** A client that tries the given addresses only, and gives up after the timeout. */
    public static ClientConfig client(String clusterName, List<String> addresses, Duration connectTimeout) {
        // The first instance of a process chooses how Hazelcast's static loggers log. That must not be this quiet one.
        Logger.newLoggerFactory(null);
        ClientConfig config = new ClientConfig().setClusterName(clusterName);
        // The client's log would hold the cluster name.
        config.setProperty("hazelcast.logging.type", "none");
        config.getNetworkConfig().setAddresses(new ArrayList<>(addresses));
        config.getNetworkConfig().getAutoDetectionConfig().setEnabled(false);
        config.getConnectionStrategyConfig()
                .getConnectionRetryConfig()
                .setInitialBackoffMillis(100)
                .setMultiplier(2)
                .setMaxBackoffMillis(1000)
                .setClusterConnectTimeoutMillis(connectTimeout.toMillis());
        config.setProperty("hazelcast.client.heartbeat.interval", "1000");
        config.setProperty("hazelcast.client.heartbeat.timeout", "10000");
        config.getMetricsConfig().setEnabled(false);
        restrict(config.getSerializationConfig());
        return config;
    }

    /** Whether the member is on a side of the network that may go on. */
    public static boolean hasQuorum(HazelcastInstance member) {
        return !member.getConfig().getSplitBrainProtectionConfigs().containsKey(QUORUM)
                || member.getSplitBrainProtectionService()
                        .getSplitBrainProtection(QUORUM)
                        .hasMinimumSize();
    }

    /**
     * A member inside one command. Its cluster name is random and is told to nobody, so no other process can use it.
     *
     * @param metrics whether the controller needs job metrics; a member without them starts sooner
     */
    public static Config embedded(boolean metrics) {
        Config config = quiet("geosieve-" + UUID.randomUUID(), LOOPBACK, 0);
        config.getMetricsConfig().setEnabled(metrics);
        config.getJetConfig().setCooperativeThreadCount(1);
        config.setProperty("hazelcast.partition.count", "1");
        config.setProperty("hazelcast.operation.thread.count", "1");
        config.setProperty("hazelcast.operation.generic.thread.count", "2");
        config.setProperty("hazelcast.io.thread.count", "1");
        config.setProperty("hazelcast.event.thread.count", "1");
        config.setProperty("hazelcast.slow.operation.detector.enabled", "false");
        // Hazelcast logs before it reads its configuration, so this has to be a system property.
        System.getProperties().putIfAbsent("hazelcast.logging.type", "none");
        return config;
    }

    private static Config quiet(String clusterName, String address, int port) {
        Config config = new Config().setClusterName(clusterName);
        config.setProperty("hazelcast.phone.home.enabled", "false");
        // Otherwise each line of Hazelcast's log begins with the cluster name.
        config.setProperty("hazelcast.logging.details.enabled", "false");
        config.setProperty("hazelcast.socket.bind.any", "false");
        config.setProperty("hazelcast.local.localAddress", address);
        config.setProperty("hazelcast.shutdownhook.enabled", "false");
        config.setProperty("hazelcast.health.monitoring.level", "OFF");
        NetworkConfig network = config.getNetworkConfig().setPort(port).setPortAutoIncrement(false);
        network.getInterfaces().setEnabled(true).addInterface(address);
        JoinConfig join = network.getJoin();
        join.getMulticastConfig().setEnabled(false);
        join.getAutoDetectionConfig().setEnabled(false);
        config.getJetConfig().setEnabled(true).setResourceUploadEnabled(false);
        config.getMetricsConfig()
                .setCollectionFrequencySeconds(1)
                .getJmxConfig()
                .setEnabled(false);
        config.addRingBufferConfig(new RingbufferConfig(GridNames.RATE_TOPIC).setCapacity(RATE_ORDERS));
        restrict(config.getSerializationConfig());
        return config;
    }

    /** Only our own model and plans, and what Hazelcast itself sends, may be deserialized. */
    private static void restrict(SerializationConfig serialization) {
        Serializers.all().forEach(serialization.getCompactSerializationConfig()::addSerializer);
        JavaSerializationFilterConfig javaFilter = new JavaSerializationFilterConfig();
        javaFilter.getWhitelist().addPrefixes("io.geosieve.", "com.hazelcast.", "java.", "[");
        serialization.setJavaSerializationFilterConfig(javaFilter);
        JavaSerializationFilterConfig compactFilter = new JavaSerializationFilterConfig().setDefaultsDisabled(true);
        compactFilter.getWhitelist().addPrefixes("io.geosieve.model.");
        serialization.getCompactSerializationConfig().setZeroConfigFilter(compactFilter);
    }
}
