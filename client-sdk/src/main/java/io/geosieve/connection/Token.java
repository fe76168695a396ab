package io.geosieve.connection;

import io.geosieve.model.Reply.Failure.Kind;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;

/** The one secret that guards every port of a cluster. No message repeats it. */
public final class Token {
    private static final String VARIABLE = "GEOSIEVE_TOKEN";
    private static final String FILE_VARIABLE = VARIABLE + "_FILE";

    private final String secret;
    private final String origin;

    private Token(String secret, String origin) {
        this.secret = secret;
        this.origin = origin;
    }

    /** Space around the text is no part of the token. The {@code origin} names the flag, variable or file in messages. */
    public static Token of(String text, String origin) {
        if (!text.strip().matches("[!-~]{16,1024}")) {
            throw new RequestException(
                    Kind.USAGE,
                    origin
                            + " must hold 16 to 1024 ASCII characters and no space. Make one with: openssl rand -hex 32");
        }
        return new Token(text.strip(), origin);
    }

    /** A mistaken user may give the token in place of its file, so a path that cannot be read is not repeated. */
    @SuppressWarnings("UnusedException")
    public static Token read(Path file, String origin) {
        try {
            return of(Files.readString(file, StandardCharsets.ISO_8859_1), origin);
        } catch (IOException e) {
            throw new RequestException(
                    Kind.USAGE,
                    origin + " names a file that "
                            + (e instanceof NoSuchFileException ? "is not there" : "cannot be read"));
        }
    }

    /** The token that a client's variables give, if they do. */
    static Optional<Token> inVariables(Map<String, String> environment) {
        String text = environment.get(VARIABLE);
        String file = environment.get(FILE_VARIABLE);
        if (text != null && file != null) {
            throw new RequestException(
                    Kind.USAGE, FILE_VARIABLE + " does not go with " + VARIABLE + ". Give one of them");
        }
        return file != null
                ? Optional.of(read(Path.of(file), FILE_VARIABLE))
                : Optional.ofNullable(text).map(given -> of(given, VARIABLE));
    }

    /** The token that a member of this user has made, if one has. */
    public static Optional<Token> inHome(Map<String, String> environment) {
        return Optional.of(homeFile(environment)).filter(Files::exists).map(file -> read(file, file.toString()));
    }

    /** {@code ~/.geosieve/token} as a shell reads it: Java's own idea of the home folder ignores {@code HOME}. */
    public static Path homeFile(Map<String, String> environment) {
        String home = environment.getOrDefault("HOME", "");
        return Path.of(home.isEmpty() ? System.getProperty("user.home") : home, ".geosieve", "token");
    }

    public String origin() {
        return origin;
    }

    /**
     * The name by which Hazelcast knows the cluster. Its free edition asks members and clients for nothing else, so this
     * is as secret as the token. The playbooks compute the same for Management Center.
     */
    public String gridName(String clusterName) {
        return clusterName + "-" + HexFormat.of().formatHex(hash(clusterName + ":" + secret));
    }

    /** Hashes are compared, in constant time, so the answer's timing tells neither the token nor its length. */
    public boolean matches(String shown) {
        return MessageDigest.isEqual(hash(secret), hash(shown));
    }

    /** A link that signs in to the console. The token is in the fragment, which a browser sends to no server. */
    public String signInLink(String consoleUrl) {
        return consoleUrl + "#token=" + URLEncoder.encode(secret, StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return "[hidden]";
    }

    private static byte[] hash(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}
