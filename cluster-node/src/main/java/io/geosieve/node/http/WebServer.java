package io.geosieve.node.http;

import io.geosieve.error.InputException;
import io.geosieve.node.config.WebConfig;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.exporter.common.TextFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.net.Inet6Address;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/** Serves the console, the API, {@code /metrics}, {@code /health/live} and {@code /health/ready}. */
public final class WebServer implements AutoCloseable {
    /** How long a client may send nothing of its request, or take nothing of its answer. */
    private static final Duration IDLE = Duration.ofSeconds(30);

    private final WebConfig config;
    private final RequestLimiter errands = new RequestLimiter();
    private final Javalin server;

    /** Starts to listen. The {@code obstacle} is why the member cannot serve now, if it cannot. */
    public WebServer(
            WebConfig config,
            CollectorRegistry metrics,
            Supplier<Optional<String>> obstacle,
            Supplier<Backend> backend) {
        this(config, metrics, obstacle, backend, IDLE);
    }

    WebServer(
            WebConfig config,
            CollectorRegistry metrics,
            Supplier<Optional<String>> obstacle,
            Supplier<Backend> backend,
            Duration idle) {
        this.config = config;
        ConsoleRoutes console = new ConsoleRoutes();
        Api api = new Api(backend, errands);
        server = Javalin.create(javalin -> {
            configure(javalin, config, idle);
            RoutesConfig routes = javalin.routes;
            routes.before(new AccessGuard(config, console.paths())::check);
            routes.get("/health/live", context -> context.result("live\n"));
            routes.get(
                    "/health/ready",
                    context -> obstacle.get()
                            .ifPresentOrElse(
                                    why -> context.status(HttpStatus.SERVICE_UNAVAILABLE)
                                            .result(why + "\n"),
                                    () -> context.result("ready\n")));
            routes.get("/metrics", context -> scrape(context, metrics));
            console.addTo(routes, config, backend);
            api.addTo(routes);
            routes.exception(HttpResponseException.class, WebServer::fail);
            routes.exception(Exception.class, WebServer::fail);
        });
        try {
            server.start();
        } catch (RuntimeException e) {
            throw new InputException(
                    "cannot serve HTTP on " + config.address().getHostAddress() + ":" + config.port()
                            + ". The port is in use, or the address is not this machine's: set --http-port or --http-bind",
                    e);
        }
    }

    public int port() {
        return server.port();
    }

    /** The address of the console. */
    public String url() {
        String host = config.address().getHostAddress();
        return (config.tls() == null ? "http://" : "https://")
                + (config.address() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + port() + "/";
    }

    @Override
    public void close() {
        errands.close();
        server.stop();
    }

    private static void configure(JavalinConfig javalin, WebConfig config, Duration idle) {
        javalin.startup.showJavalinBanner = false;
        javalin.startup.showOldJavalinVersionWarning = false;
        javalin.startup.startupWatcherEnabled = false;
        javalin.http.prefer405over404 = true;
        javalin.jetty.addConnector((jetty, http) -> {
            ServerConnector connector = connector(jetty, http, config.tls());
            connector.setHost(config.address().getHostAddress());
            connector.setPort(config.port());
            connector.setIdleTimeout(idle.toMillis());
            return connector;
        });
    }

    private static ServerConnector connector(Server jetty, HttpConfiguration http, @Nullable SSLContext tls) {
        if (tls == null) {
            return new ServerConnector(jetty, new HttpConnectionFactory(http));
        }
        SslContextFactory.Server secure = new SslContextFactory.Server();
        secure.setSslContext(tls);
        // The guard checks names. Jetty's own check would refuse a health probe that uses an address.
        http.addCustomizer(new SecureRequestCustomizer(false));
        return new ServerConnector(jetty, secure, new HttpConnectionFactory(http));
    }

    private static void fail(Exception thrown, Context context) {
        if (context.res().isCommitted()) {
            return;
        }
        HttpFailure failure = thrown instanceof HttpResponseException unrouted
                ? new HttpFailure(
                        HttpStatus.forStatus(unrouted.getStatus()),
                        "there is no route for " + context.method() + " here")
                : HttpFailure.of(thrown);
        HttpBodies.fail(context, failure, Map.of());
    }

    private static void scrape(Context context, CollectorRegistry metrics) throws IOException {
        StringWriter text = new StringWriter();
        TextFormat.write004(text, metrics.metricFamilySamples());
        context.contentType(TextFormat.CONTENT_TYPE_004).result(text.toString());
    }
}
