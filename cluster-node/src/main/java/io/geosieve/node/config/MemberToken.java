package io.geosieve.node.config;

import io.geosieve.connection.Token;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.format.write.Disk;
import io.geosieve.format.write.OwnerOnly;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Finds a member's token in its settings, or else in the home folder, where it makes one if need be. */
final class MemberToken {
    /** Each says what guards the member, so they count as one key when a flag wins over a variable. */
    static final List<String> KEYS = List.of("token", "token-file", "http-token", "http-token-file", "no-auth");

    private static final int RANDOM_BYTES = 32;

    private MemberToken() {}

    /**
     * Empty with {@code no-auth}.
     *
     * @param sources the settings of the flags, the variables and the file, the strongest first
     */
    static Optional<Token> read(List<Map<String, ConfigValue>> sources, Map<String, String> environment) {
        for (Map<String, ConfigValue> source : sources) {
            List<String> keys = KEYS.stream()
                    .filter(key -> source.containsKey(key)
                            && (!key.equals("no-auth") || source.get(key).isTrue()))
                    .toList();
            if (!keys.isEmpty()) {
                ConfigValue setting = Objects.requireNonNull(source.get(keys.get(0)));
                if (keys.size() > 1) {
                    throw setting.wrong("does not go with " + keys.get(1) + ". Give one of them");
                }
                return switch (keys.get(0)) {
                    case "no-auth" -> Optional.empty();
                    case "token", "http-token" -> Optional.of(Token.of(setting.text(), setting.origin()));
                    default -> Optional.of(Token.of(setting.fileText(), setting.origin()));
                };
            }
        }
        return Optional.of(inHome(Token.homeFile(environment)));
    }

    private static Token inHome(Path file) {
        try {
            if (!Files.exists(file)) {
                make(file);
            }
            if (!OwnerOnly.is(file)) {
                throw new UsageException("other users may read or change the token in " + file
                        + ". Run chmod 600 on it, or delete it to get a new one");
            }
        } catch (IOException e) {
            throw new InputException(
                    "no token is set, and none can be made in " + file
                            + ". Write one to a file, as with openssl rand -hex 32, and set --token-file",
                    e);
        }
        return Token.read(file, file.toString());
    }

    /** A link appears whole and never replaces a file, so members that start at once end up with the same token. */
    private static void make(Path file) throws IOException {
        Path folder = Files.createDirectories(Objects.requireNonNull(file.getParent()));
        OwnerOnly.make(folder);
        byte[] random = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(random);
        Path draft = Files.createTempFile(folder, ".draft-", ""); // It has mode 600 from the start.
        try {
            Files.writeString(draft, HexFormat.of().formatHex(random) + "\n");
            Disk.sync(draft);
            Files.createLink(file, draft);
            Disk.sync(folder);
        } catch (FileAlreadyExistsException e) {
            return; // Another member was first.
        } finally {
            Files.delete(draft);
        }
    }
}
