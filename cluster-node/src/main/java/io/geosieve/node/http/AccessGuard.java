package io.geosieve.node.http;

import io.geosieve.connection.Token;
import io.geosieve.node.config.WebConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides who may ask, and tells browsers what the answers may do. It runs before every route. */
final class AccessGuard {
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)]");
    private static final Pattern PORT = Pattern.compile(":\\d*$");
    private static final Pattern BEARER = Pattern.compile("(?i)bearer +(\\S+)");
    private static final Set<String> HEALTH = Set.of("/health/live", "/health/ready");

    private final WebConfig config;
    private final Set<String> open;
    private final String policy;

    /** The {@code open} paths are the console's own files. Every other path but those of health needs the token. */
    AccessGuard(WebConfig config, Set<String> open) {
        this.config = config;
        this.open = open;
        policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:"
                + Optional.ofNullable(config.baseMap())
                        .map(tiles -> " " + tiles.origin())
                        .orElse("")
                + "; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    }

    void check(Context context) {
        context.header("Content-Security-Policy", policy)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin")
                .header("Cross-Origin-Resource-Policy", "same-origin")
                .header("Cache-Control", "no-store");
        if (HEALTH.contains(context.path())) {
            return;
        }
        String authority =
                Objects.requireNonNullElse(context.header("Host"), "").toLowerCase(Locale.ROOT);
        checkHost(PORT.matcher(authority).replaceFirst(""));
        if (!open.contains(context.path())) {
            checkOrigin(context, authority);
            checkToken(context);
        }
    }

    /**
     * A foreign page whose name was pointed at this machine (DNS rebinding) has an origin that fits, but not a name that
     * does. It has no token either, so with one any name will do unless some are listed.
     */
    private void checkHost(String host) {
        boolean anyName = config.token() != null && config.hosts().isEmpty();
        if (!anyName && !LOOPBACK.matcher(host).matches() && !config.hosts().contains(host)) {
            throw new HttpFailure(
                    HttpStatus.FORBIDDEN,
                    "this member is not known by that name. Use 127.0.0.1, or add the name to http-hosts");
        }
    }

    /** Programs send neither header. An https origin may reach plain HTTP through a proxy. */
    private void checkOrigin(Context context, String authority) {
        String origin = context.header("Origin");
        String site = context.header("Sec-Fetch-Site");
        boolean ownOrigin = origin == null
                || origin.equalsIgnoreCase("https://" + authority)
                || (config.tls() == null && origin.equalsIgnoreCase("http://" + authority));
        if (!ownOrigin || (site != null && !site.equals("same-origin") && !site.equals("none"))) {
            throw new HttpFailure(HttpStatus.FORBIDDEN, "a page from another origin cannot use this API");
        }
    }

    private void checkToken(Context context) {
        Token token = config.token();
        Matcher shown = BEARER.matcher(Objects.requireNonNullElse(context.header("Authorization"), ""));
        if (token != null && !(shown.matches() && token.matches(shown.group(1)))) {
            context.header("WWW-Authenticate", "Bearer");
            throw new HttpFailure(
                    HttpStatus.UNAUTHORIZED, "the token is missing or wrong. Send it as Authorization: Bearer TOKEN");
        }
    }
}
