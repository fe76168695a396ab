package io.geosieve.connection;

import io.geosieve.model.Reply.Failure.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds a client's token, and connects with it.
 *
 * @param token the one that the user gave; without it, that of the variables or else of the home folder is used
 */
public record Login(String clusterName, @Nullable Token token, Map<String, String> environment) {
    /** Each address is {@code host:port}, or several with commas between. */
    public Connection connect(List<String> addresses, Connection.Timeouts timeouts) {
        List<String> each = Addresses.parse(addresses);
        Optional<Token> given = Optional.ofNullable(token).or(() -> Token.inVariables(environment));
        Optional<Token> first = given.or(() -> Token.inHome(environment));
        Refusals refusals = new Refusals();
        Optional<Connection> connection = Connection.to(each, gridName(first), timeouts, refusals);
        if (connection.isPresent()) {
            return connection.get();
        }
        String refuser = refusals.refuser()
                .orElseThrow(() -> new RequestException(
                        Kind.UNAVAILABLE,
                        "no member of a cluster named \"" + clusterName + "\" answers at " + String.join(", ", each)
                                + ". Check the address, the cluster's name, and that geosieve node is running"));
        if (given.isEmpty()) {
            // The member may run with --no-auth, or may have made the token while this client waited for it.
            Optional<Token> second = first.isPresent() ? Optional.empty() : Token.inHome(environment);
            if (first.isPresent() || second.isPresent()) {
                connection = Connection.to(each, gridName(second), timeouts, new Refusals());
            }
        }
        return connection.orElseThrow(() -> refused(refuser, first));
    }

    /** Leaves the environment out, which may hold the token. */
    @Override
    public String toString() {
        return clusterName;
    }

    private String gridName(Optional<Token> shown) {
        return shown.map(secret -> secret.gridName(clusterName)).orElse(clusterName);
    }

    private RequestException refused(String member, Optional<Token> shown) {
        return new RequestException(
                Kind.UNAVAILABLE,
                "the member " + member
                        + shown.map(secret -> " refuses the token from " + secret.origin())
                                .orElseGet(() -> " needs a token, and there is none in " + Token.homeFile(environment))
                        + ", or its cluster is not named \"" + clusterName
                        + "\". Give the members' token by --token-file, GEOSIEVE_TOKEN or the SDK's tokenFile");
    }
}
