package io.geosieve.format.write;

import io.geosieve.error.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses to write over a file that the same run reads. */
final class InputGuard {
    private static final Set<String> SHAPEFILE_PARTS = Set.of("shp", "shx", "dbf", "prj", "cpg");

    private InputGuard() {}

    static void check(Path target, Collection<Path> inputs) throws IOException {
        if (!Files.isRegularFile(target)) {
            return;
        }
        for (Path input : inputs) {
            if (reads(input, target)) {
                throw new UsageException(SafeText.forTerminal(
                        target + ": this file is read as an input (" + input + "). Write to another file."));
            }
        }
    }

    private static boolean reads(Path input, Path target) throws IOException {
        if (input.toString().equals("-")) {
            return same(Path.of("/dev/stdin"), target);
        }
        if (Files.isDirectory(input)) {
            return target.toRealPath().startsWith(input.toRealPath()) || holds(input, file -> true, target);
        }
        String stem = shapefileStem(input);
        Path folder = input.toAbsolutePath().getParent();
        return same(input, target)
                || (stem != null && folder != null && holds(folder, file -> stem.equals(shapefileStem(file)), target));
    }

    private static boolean holds(Path folder, Predicate<Path> wanted, Path target) throws IOException {
        if (!Files.isReadable(folder)) {
            return false;
        }
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(wanted).toList()) {
                if (same(file, target)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static @Nullable String shapefileStem(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        int dot = name.lastIndexOf('.');
        return dot >= 0 && SHAPEFILE_PARTS.contains(name.substring(dot + 1)) ? name.substring(0, dot) : null;
    }

    private static boolean same(Path input, Path target) throws IOException {
        return Files.exists(input) && Files.isSameFile(input, target);
    }
}
