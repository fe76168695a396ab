package io.geosieve.format.regions;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A regular file. */
record DiskFile(Path path) implements RegionSource {
    private static final int BUFFER_BYTES = 1 << 16;

    @Override
    public InputStream open() throws IOException {
        return new BufferedInputStream(Files.newInputStream(path), BUFFER_BYTES);
    }

    @Override
    public Optional<RegionSource> sibling(String extension) throws IOException {
        String name = RegionSource.withExtension(String.valueOf(path.getFileName()), extension);
        Path exact = path.toAbsolutePath().resolveSibling(name);
        if (Files.exists(exact)) {
            return Optional.of(new DiskFile(exact));
        }
        try (Stream<Path> files = Files.list(exact.getParent())) {
            return files.filter(file -> name.equalsIgnoreCase(String.valueOf(file.getFileName())))
                    .sorted()
                    .findFirst()
                    .map(DiskFile::new);
        }
    }
}
