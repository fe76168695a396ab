package io.geosieve.cli;

import io.geosieve.error.UsageException;
import io.geosieve.format.write.OutputFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files that one command writes. They are opened before any work, and appear only if all of it succeeds. */
final class OutputFiles implements AutoCloseable {
    /** A date, or the random letters of a temporary file, is no ending. */
    private static final Pattern ENDING = Pattern.compile("(?s).+\\.(geo[a-z]+|[a-z][a-z0-9]{0,6})");

    private static final Set<String> ANY_TEXT = Set.of("txt", "log", "out", "dat", "tmp");

    private final List<Path> inputs;
    private final Set<Path> targets = new HashSet<>();
    private final List<OutputFile> files = new ArrayList<>();

    OutputFiles(List<Path> inputs) {
        this.inputs = inputs;
    }

    /** The ending in lower case, if the name has one that promises a format. */
    static Optional<String> ending(Path file) {
        Matcher name = ENDING.matcher(String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT));
        return name.matches() && !ANY_TEXT.contains(name.group(1)) ? Optional.of(name.group(1)) : Optional.empty();
    }

    /** Opens the file of {@code --report}, if there is one. */
    @Nullable
    Writer report(@Nullable Path target) {
        return target == null ? null : open(target, "--report", "json");
    }

    /** Opens the file of {@code --rejects}, if there is one. */
    @Nullable
    Writer rejects(@Nullable Path target) {
        return target == null ? null : open(target, "--rejects", "csv");
    }

    private Writer open(Path target, String flag, String format) {
        if (!ending(target).orElse(format).equals(format)) {
            throw new UsageException(flag + " " + target + " would hold " + format.toUpperCase(Locale.ROOT)
                    + ". End the name in ." + format);
        }
        return open(target);
    }

    Writer open(Path target) {
        boolean device = Files.exists(target) && !Files.isRegularFile(target);
        if (!device && !targets.add(target.toAbsolutePath().normalize())) {
            throw new UsageException(target + " is named for two outputs. Give each a file of its own");
        }
        OutputFile file = OutputFile.create(target, inputs);
        files.add(file);
        return file.writer();
    }

    void commit() {
        files.forEach(OutputFile::commit);
    }

    @Override
    public void close() {
        files.forEach(OutputFile::close);
    }
}
