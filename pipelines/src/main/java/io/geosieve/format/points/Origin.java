package io.geosieve.format.points;

import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.format.points.bytes.Content;
import io.geosieve.format.write.SafeText;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Where an input's bytes come from. A regular file is opened anew each time; a pipe is opened once and kept. */
final class Origin {
    private final Path path;
    private final InputStream stdin;
    private final @Nullable Charset encoding;
    private final OptionalLong size;
    private @Nullable Content pipe;

    Origin(Path path, InputStream stdin, @Nullable String encoding) throws IOException {
        this.path = path;
        this.stdin = stdin;
        this.encoding = encoding == null ? null : charset(encoding);
        size = !isStdin(path) && Files.isRegularFile(path) ? OptionalLong.of(Files.size(path)) : OptionalLong.empty();
    }

    static boolean isStdin(Path path) {
        return path.toString().equals("-");
    }

    static String name(Path path) {
        return isStdin(path) ? "stdin" : path.toString();
    }

    static InputException unreadable(String name, IOException e) {
        String cause = Objects.toString(e.getMessage(), "it ends too early");
        if (e instanceof NoSuchFileException) {
            cause = "no such file";
        } else if (e instanceof AccessDeniedException) {
            cause = "permission denied";
        }
        return new InputException(SafeText.forTerminal(name + ": " + cause + "."), e);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new UsageException(
                    "--encoding " + name + " is unknown. Examples: UTF-8, UTF-16LE, windows-1250, GBK.");
        }
    }

    String name() {
        return name(path);
    }

    Path path() {
        return path;
    }

    OptionalLong size() {
        return size;
    }

    boolean isPipe() {
        return size.isEmpty();
    }

    Content open() throws IOException {
        if (!isPipe()) {
            InputStream in = Files.newInputStream(path);
            try {
                return Content.of(in, encoding);
            } catch (IOException e) {
                in.close();
                throw e;
            }
        }
        if (pipe == null) {
            pipe = Content.of(isStdin(path) ? unclosed(stdin) : new FileInputStream(path.toFile()), encoding);
        }
        return pipe;
    }

    private static InputStream unclosed(InputStream in) {
        return new FilterInputStream(in) {
            @Override
            public void close() {
                // Standard input belongs to the caller.
            }
        };
    }
}
