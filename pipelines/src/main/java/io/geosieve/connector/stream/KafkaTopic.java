package io.geosieve.connector.stream;

import io.geosieve.error.UsageException;
import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A topic, as {@code kafka://CLUSTER/topic} names it.
 *
 * @param cluster brokers as {@code host:port,host:port}, or the name of a connection in the members' configuration
 */
public record KafkaTopic(String cluster, String topic) implements Serializable {
    private static final Pattern ADDRESS = Pattern.compile("(?i)kafka://([\\w.:,\\[\\]-]+)/([\\w.-]{1,249})");

    /** The message does not repeat the text, which may hold a password by mistake. */
    public static KafkaTopic parse(String address) {
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches()) {
            throw new UsageException("a Kafka address is kafka://HOST:PORT/topic or kafka://CONNECTION/topic."
                    + " Credentials and client properties belong in a connection in the members' configuration");
        }
        return new KafkaTopic(parts.group(1), parts.group(2));
    }

    public boolean usesConnection() {
        return !cluster.contains(":");
    }

    @Override
    public String toString() {
        return "kafka://" + cluster + "/" + topic;
    }
}
