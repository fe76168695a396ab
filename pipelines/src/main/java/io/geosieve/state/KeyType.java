package io.geosieve.state;

import static java.util.Objects.requireNonNull;

import io.geosieve.model.RowCodec;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** How the keys of a {@link KeyedState} are stored, and in which of the {@link KeyGroups} each lies. */
public record KeyType<K>(BiConsumer<K, Packer> writer, Function<ByteBuffer, K> reader, ToIntFunction<K> group) {
    /** The key by which rows are dealt out to lanes. Its state returns to the lane that gets its rows. */
    public static final KeyType<String> ENTITY =
            new KeyType<>((key, out) -> out.putText(key), Packer::text, key -> KeyGroups.of(key.hashCode()));

    public static final KeyType<Long> NUMBER = common((key, out) -> out.putVarying(key), Packer::varying);

    /** A value of a row. */
    public static final KeyType<Object> CELL = common(
            (key, out) -> out.putBytes(RowCodec.encode(List.of(List.of(key)))),
            in -> requireNonNull(RowCodec.decode(Packer.bytes(in)).get(0).get(0)));

    /** For keys that say nothing about lanes, as in the merge. */
    public static <K> KeyType<K> common(BiConsumer<K, Packer> writer, Function<ByteBuffer, K> reader) {
        return new KeyType<>(writer, reader, key -> KeyGroups.COMMON);
    }
}
