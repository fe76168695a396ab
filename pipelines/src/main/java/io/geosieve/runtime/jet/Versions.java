package io.geosieve.runtime.jet;

import com.hazelcast.map.IMap;
import io.geosieve.error.InputException;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Reading data whose old version is removed as soon as a new one is current. */
final class Versions {
    private Versions() {}

    /** A name for the entries of one publication. It begins with the checksum of their content. */
    static String name(Stream<byte[]> content) {
        CRC32 first = new CRC32();
        CRC32C second = new CRC32C();
        content.forEach(bytes -> {
            first.update(bytes);
            second.update(bytes);
        });
        return Long.toHexString(first.getValue() << Integer.SIZE | second.getValue()) + ":" + UUID.randomUUID();
    }

    static String checksum(String version) {
        return version.substring(0, version.indexOf(':'));
    }

    static String key(String version, Object part) {
        return version + "/" + part;
    }

    /** Starts again if a part has gone meanwhile, for which {@code loading} gives nothing. */
    static <V, T> T loadCurrent(IMap<String, V> pointers, String noun, String name, Function<V, Optional<T>> loading) {
        V failed = null;
        for (V version = pointers.get(name); version != null && !version.equals(failed); version = pointers.get(name)) {
            Optional<T> loaded = loading.apply(version);
            if (loaded.isPresent()) {
                return loaded.get();
            }
            failed = version;
        }
        throw new InputException("the " + noun + " " + name + " is not in the grid");
    }
}
