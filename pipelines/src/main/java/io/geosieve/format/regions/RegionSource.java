package io.geosieve.format.regions;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** The bytes of one file, wherever it is kept. */
interface RegionSource {
    /** A buffered stream from the first byte. May be called more than once. */
    InputStream open() throws IOException;

    /** The file beside this one that has the same name, in any letter case, and this extension. */
    default Optional<RegionSource> sibling(String extension) throws IOException {
        return Optional.empty();
    }

    /** A file's name with another extension. */
    static String withExtension(String name, String extension) {
        int dot = name.lastIndexOf('.');
        return (dot > name.lastIndexOf('/') ? name.substring(0, dot) : name) + "." + extension;
    }
}
