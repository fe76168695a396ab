package io.geosieve.node.config;

import io.geosieve.connection.Addresses;
import io.geosieve.connection.Connection;
import io.geosieve.connection.Token;
import io.geosieve.error.UsageException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a member runs.
 *
 * @param clusterSize more than half of this many members make a quorum
 * @param kafka the client properties of each named connection; they hold secrets
 */
public record NodeConfig(
        String clusterName,
        String bind,
        int port,
        List<String> members,
        int clusterSize,
        Path dataDir,
        WebConfig web,
        Map<String, Map<String, String>> kafka) {
    static final List<String> KEYS = Stream.of(
                    List.of("port", "members", "bind", "data-dir", "cluster-name", "cluster-size"),
                    MemberToken.KEYS,
                    WebConfig.KEYS)
            .flatMap(List::stream)
            .toList();

    private static final String PREFIX = "GEOSIEVE_";
    private static final String FILE_VARIABLE = PREFIX + "CONFIG";
    /** What Kubernetes gives every pod for a Service whose name begins with geosieve. */
    private static final Pattern SERVICE_LINK =
            Pattern.compile("\\w+_(SERVICE_(HOST=|PORT)|PORT_\\d+_(TCP|UDP)|PORT=(tcp|udp)://)");

    private static final String LOOPBACK = "127.0.0.1";

    private static final int MOST_MEMBERS = 1000;

    /**
     * A flag wins over a variable, and a variable over the file. The flags are by key, such as {@code data-dir}. If none
     * sets a token, this makes one in the home folder.
     */
    public static NodeConfig read(@Nullable Path file, Map<String, String> environment, Map<String, String> flags) {
        Optional<ConfigFile> yaml = Optional.ofNullable(file)
                .or(() -> Optional.ofNullable(environment.get(FILE_VARIABLE)).map(Path::of))
                .map(ConfigFile::new);
        Map<String, ConfigValue> variables = new HashMap<>();
        environment.forEach((variable, value) -> {
            if (variable.startsWith(PREFIX)
                    && !variable.equals(FILE_VARIABLE)
                    && !SERVICE_LINK.matcher(variable + "=" + value).lookingAt()) {
                variables.put(keyOf(variable), new ConfigValue(variable, value));
            }
        });
        Map<String, ConfigValue> options = new HashMap<>();
        flags.forEach((key, value) -> options.put(key, new ConfigValue("--" + key, value)));
        List<Map<String, ConfigValue>> sources =
                List.of(options, variables, yaml.map(ConfigFile::settings).orElse(Map.of()));
        Function<String, Optional<ConfigValue>> get = key -> sources.stream()
                .flatMap(source -> Stream.ofNullable(source.get(key)))
                .findFirst();
        Token token = MemberToken.read(sources, environment).orElse(null);
        Optional<ConfigValue> bind = get.apply("bind");
        if (token == null && bind.isPresent() && !bind.get().address().isLoopbackAddress()) {
            throw bind.get().wrong("is beyond loopback, so the member needs a token. Leave out no-auth");
        }
        List<String> members = get.apply("members").map(ConfigValue::addresses).orElse(List.of());
        return new NodeConfig(
                get.apply("cluster-name").map(ConfigValue::text).orElse(Connection.DEFAULT_CLUSTER_NAME),
                bind.map(ConfigValue::ownAddress).orElse(LOOPBACK),
                get.apply("port").map(ConfigValue::port).orElse(Addresses.DEFAULT_PORT),
                members,
                get.apply("cluster-size")
                        .map(size -> size.number(1, MOST_MEMBERS))
                        .orElse(Math.max(1, members.size())),
                Path.of(get.apply("data-dir").map(ConfigValue::text).orElse("geosieve-data")),
                WebConfig.read(get, token),
                yaml.map(ConfigFile::kafka).orElse(Map.of()));
    }

    /** What guards both ports. Empty with {@code no-auth}. */
    public Optional<Token> token() {
        return Optional.ofNullable(web.token());
    }

    /** The name by which Hazelcast knows the cluster: a secret, unless there is no token. */
    public String gridName() {
        return token().map(token -> token.gridName(clusterName)).orElse(clusterName);
    }

    /** Leaves the secrets out. */
    @Override
    public String toString() {
        return clusterName + " at " + bind + ":" + port;
    }

    private static String keyOf(String variable) {
        return KEYS.stream()
                .filter(key -> variableOf(key).equals(variable))
                .findFirst()
                .orElseThrow(() -> new UsageException(
                        "unknown variable " + variable + ". The variables are " + FILE_VARIABLE + ", "
                                + KEYS.stream().map(NodeConfig::variableOf).collect(Collectors.joining(", "))));
    }

    private static String variableOf(String key) {
        return PREFIX + key.toUpperCase(Locale.ROOT).replace('-', '_');
    }
}
