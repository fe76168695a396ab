package io.geosieve.connector.kafka;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLSocketFactory;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/**
 * Finds bootstrap addresses at which something other than a broker answers. Kafka's client takes the first four bytes of
 * any answer for its length and allocates that much, at each attempt: 350 MB for a TLS alert, 1.2 GB for "HTTP".
 */
final class BrokerProbe {
    private static final int CONNECT_MILLIS = 1000;
    private static final int ANSWER_MILLIS = 3000;
    private static final short API_VERSIONS = 18;

    /** A request's number, which a broker repeats. Its bytes are two line ends, so that a server of text answers too. */
    private static final int CORRELATION_ID = 0x0D0A0D0A;

    private static final int TLS_ALERT = 0x1503;
    private static final int HTTP = 0x48545450;

    private BrokerProbe() {}

    /** What is wrong with the first such address. One that does not answer is left to the client. */
    static Optional<String> fault(Properties properties) {
        AdminClientConfig config = new AdminClientConfig(properties);
        SSLSocketFactory tls = tls(config);
        List<CompletableFuture<Optional<String>>> answers = ClientUtils.parseAndValidateAddresses(config).stream()
                .map(address -> CompletableFuture.supplyAsync(
                        () -> ask(address, tls), task -> new Thread(task, "geosieve-probe").start()))
                .toList();
        return answers.stream().flatMap(answer -> answer.join().stream()).findFirst();
    }

    private static @Nullable SSLSocketFactory tls(AdminClientConfig config) {
        if (!config.getString("security.protocol").toUpperCase(Locale.ROOT).endsWith("SSL")) {
            return null;
        }
        // An engine of the user's own may read the settings otherwise, so the probe then has only the JVM's trust.
        if (config.getClass("ssl.engine.factory.class") != null) {
            return (SSLSocketFactory) SSLSocketFactory.getDefault();
        }
        try (DefaultSslEngineFactory engines = new DefaultSslEngineFactory()) {
            engines.configure(config.values());
            return engines.sslContext().getSocketFactory();
        }
    }

    /** A broker answers ApiVersions before any login. */
    private static Optional<String> ask(InetSocketAddress address, @Nullable SSLSocketFactory tls) {
        try (Socket plain = new Socket(Proxy.NO_PROXY)) {
            plain.connect(address, CONNECT_MILLIS);
            plain.setSoTimeout(ANSWER_MILLIS);
            Socket socket =
                    tls == null ? plain : tls.createSocket(plain, address.getHostString(), address.getPort(), true);
            socket.getOutputStream().write(request());
            DataInputStream answer = new DataInputStream(socket.getInputStream());
            int first = answer.readInt();
            String name = address.getHostString() + ":" + address.getPort();
            if (first >>> Short.SIZE == TLS_ALERT) {
                return Optional.of(
                        name + " expects TLS. Use a named connection whose security.protocol is SSL or SASL_SSL");
            }
            return answer.readInt() == CORRELATION_ID
                    ? Optional.empty()
                    : Optional.of(name + (first == HTTP ? " is an HTTP server, not" : " does not answer as")
                            + " a Kafka broker. Check the port");
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Its length, the request's kind, version and number, and an empty client id. */
    private static byte[] request() {
        int length = 3 * Short.BYTES + Integer.BYTES;
        return ByteBuffer.allocate(Integer.BYTES + length)
                .putInt(length)
                .putShort(API_VERSIONS)
                .putShort((short) 0)
                .putInt(CORRELATION_ID)
                .array();
    }
}
