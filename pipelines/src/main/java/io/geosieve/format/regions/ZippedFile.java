package io.geosieve.format.regions;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A file in a zip archive, read in place. Nothing is unpacked to disk, so the names in the archive can do no harm. */
record ZippedFile(ZipFile zip, ZipEntry entry, RegionLimits limits) implements RegionSource {
    /** The one region file of the archive. */
    static ZippedFile layerOf(ZipFile zip, RegionLimits limits) {
        return new ZippedFile(
                zip,
                zip.getEntry(
                        LayerChoice.among(zip.stream().map(ZipEntry::getName).toList())),
                limits);
    }

    @Override
    public InputStream open() throws IOException {
        limits.checkUnzipped(entry.getSize());
        CheckedInputStream checked = new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
            /** ZipFile itself never compares the checksum. */
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = super.read(bytes, offset, length);
                if (count < 0 && getChecksum().getValue() != entry.getCrc()) {
                    throw new ZipException("wrong checksum");
                }
                return count;
            }
        };
        return new BufferedInputStream(new CappedStream(checked, limits));
    }

    @Override
    public Optional<RegionSource> sibling(String extension) {
        String name = RegionSource.withExtension(entry.getName(), extension);
        return zip.stream()
                .filter(other -> other.getName().equalsIgnoreCase(name))
                .findFirst()
                .map(other -> new ZippedFile(zip, other, limits));
    }
}
