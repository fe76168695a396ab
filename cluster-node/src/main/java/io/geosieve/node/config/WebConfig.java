package io.geosieve.node.config;

import io.geosieve.connection.Token;
import io.geosieve.error.UsageException;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How a member serves HTTP.
 *
 * @param token null on loopback only
 * @param hosts the names, in lower case, by which browsers may reach it besides those of loopback
 */
public record WebConfig(
        InetAddress address,
        int port,
        @Nullable Token token,
        @Nullable SSLContext tls,
        Set<String> hosts,
        @Nullable BaseMap baseMap) {
    public static final int DEFAULT_PORT = 8470;
    static final List<String> KEYS = List.of(
            "http-port", "http-bind", "http-tls-cert", "http-tls-key", "http-hosts", "base-map", "base-map-credit");

    public WebConfig {
        if (token == null && !address.isLoopbackAddress()) {
            throw new UsageException("http-bind is beyond loopback, so the API needs a token. Leave out no-auth");
        }
    }

    /** On 127.0.0.1, with no token. Port 0 takes any that is free. */
    public static WebConfig loopback(int port) {
        return read(Map.of("http-port", Integer.toString(port)));
    }

    /** From flags, by key, with no token. */
    public static WebConfig read(Map<String, String> flags) {
        return read(flags, null);
    }

    public static WebConfig read(Map<String, String> flags, @Nullable Token token) {
        return read(key -> Optional.ofNullable(flags.get(key)).map(value -> new ConfigValue("--" + key, value)), token);
    }

    static WebConfig read(Function<String, Optional<ConfigValue>> get, @Nullable Token token) {
        String credit = get.apply("base-map-credit").map(ConfigValue::text).orElse("");
        return new WebConfig(
                get.apply("http-bind")
                        .orElse(new ConfigValue("http-bind", "127.0.0.1"))
                        .address(),
                get.apply("http-port").map(ConfigValue::port).orElse(DEFAULT_PORT),
                token,
                tls(get.apply("http-tls-cert"), get.apply("http-tls-key")).orElse(null),
                get.apply("http-hosts").map(WebConfig::hosts).orElse(Set.of()),
                get.apply("base-map").map(url -> BaseMap.of(url, credit)).orElse(null));
    }

    private static Optional<SSLContext> tls(Optional<ConfigValue> certificate, Optional<ConfigValue> key) {
        if (certificate.isPresent() != key.isPresent()) {
            throw certificate
                    .or(() -> key)
                    .orElseThrow()
                    .wrong("needs " + (key.isEmpty() ? "http-tls-key" : "http-tls-cert") + " too");
        }
        return certificate.map(chain -> TlsIdentity.read(chain, key.orElseThrow()));
    }

    private static Set<String> hosts(ConfigValue names) {
        Set<String> hosts = Pattern.compile(",")
                .splitAsStream(names.value().toLowerCase(Locale.ROOT))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
        if (!hosts.stream().allMatch(name -> name.matches("[a-z0-9_.-]+|\\[[0-9a-f:.]+]"))) {
            throw names.wrong("must be a list of host names without ports, such as geosieve.example.org");
        }
        return hosts;
    }
}
