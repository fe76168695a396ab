package io.geosieve.model;

import static io.geosieve.model.RecordSerializer.string;

import com.hazelcast.nio.serialization.compact.CompactSerializer;
import java.util.List;

/** The serializer of the catalog's entries. */
final class CatalogSerializers {
    static final List<CompactSerializer<?>> ALL = List.of(new RecordSerializer<>(
            CatalogEntry.class,
            (out, value) -> {
                out.writeString("kind", value.kind());
                out.writeString("name", value.name());
                out.writeString("sql", value.sql());
                out.writeString("id", value.id());
                out.writeString("lineage", value.lineage());
                out.writeInt64("generation", value.generation());
                out.writeString("file", value.file());
                out.writeString("plan", value.plan());
                out.writeInt32("dialect", value.dialect());
            },
            in -> new CatalogEntry(
                    string(in, "kind"),
                    string(in, "name"),
                    string(in, "sql"),
                    string(in, "id"),
                    string(in, "lineage"),
                    in.readInt64("generation"),
                    in.readString("file"),
                    in.readString("plan"),
                    in.readInt32("dialect"))));

    private CatalogSerializers() {}
}
