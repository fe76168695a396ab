package io.geosieve.model;

import static io.geosieve.model.RecordSerializer.bytes;
import static io.geosieve.model.RecordSerializer.nested;
import static io.geosieve.model.RecordSerializer.string;
import static io.geosieve.model.RecordSerializer.strings;

import com.hazelcast.nio.serialization.compact.CompactSerializer;
import java.util.List;

/** The serializers of what members answer. */
final class ReplySerializers {
    static final List<CompactSerializer<?>> ALL = List.of(
            new RecordSerializer<>(
                    Heading.class,
                    (out, value) -> {
                        out.writeArrayOfString("names", value.names().toArray(String[]::new));
                        out.writeArrayOfString("types", value.types().toArray(String[]::new));
                        out.writeString("layer", value.layer());
                    },
                    in -> new Heading(
                            List.of(strings(in, "names")), List.of(strings(in, "types")), in.readString("layer"))),
            new RecordSerializer<>(
                    Reply.Done.class,
                    (out, value) -> {
                        out.writeString("message", value.message());
                        out.writeArrayOfString("warnings", value.warnings().toArray(String[]::new));
                    },
                    in -> new Reply.Done(string(in, "message"), List.of(strings(in, "warnings")))),
            new RecordSerializer<>(
                    Reply.Executed.class,
                    (out, value) -> {
                        out.writeInt32("statements", value.statements());
                        out.writeCompact("outcome", value.outcome());
                        out.writeArrayOfCompact("following", value.following().toArray(Reply.Done[]::new));
                    },
                    in -> new Reply.Executed(
                            in.readInt32("statements"),
                            nested(in, "outcome", Reply.class),
                            RecordSerializer.list(in, "following", Reply.Done.class))),
            new RecordSerializer<>(
                    Reply.FileWanted.class,
                    (out, value) -> {
                        out.writeString("name", value.name());
                        out.writeBoolean("regions", value.regions());
                    },
                    in -> new Reply.FileWanted(string(in, "name"), in.readBoolean("regions"))),
            new RecordSerializer<>(
                    Reply.Page.class,
                    (out, value) -> {
                        out.writeCompact("heading", value.heading());
                        out.writeArrayOfInt8("rows", value.rows());
                        out.writeString("cursor", value.cursor());
                        out.writeArrayOfString("warnings", value.warnings().toArray(String[]::new));
                    },
                    in -> new Reply.Page(
                            nested(in, "heading", Heading.class),
                            bytes(in, "rows"),
                            in.readString("cursor"),
                            List.of(strings(in, "warnings")))),
            new RecordSerializer<>(
                    Reply.Route.class,
                    (out, value) -> {
                        out.writeString("query", value.query());
                        out.writeString("lineage", value.lineage());
                        out.writeInt64("generation", value.generation());
                        out.writeString("plan", value.plan());
                        out.writeCompact("next", value.next());
                        out.writeInt64("tag", value.tag());
                        out.writeInt64("first", value.first());
                        out.writeCompact("heading", value.heading());
                    },
                    in -> new Reply.Route(
                            string(in, "query"),
                            string(in, "lineage"),
                            in.readInt64("generation"),
                            string(in, "plan"),
                            nested(in, "next", RowPosition.class),
                            in.readInt64("tag"),
                            in.readInt64("first"),
                            nested(in, "heading", Heading.class))),
            new RecordSerializer<>(
                    Reply.Defined.class,
                    (out, value) -> {
                        out.writeString("streamId", value.streamId());
                        out.writeArrayOfString("names", value.names().toArray(String[]::new));
                        out.writeArrayOfString("types", value.types().toArray(String[]::new));
                        out.writeArrayOfString("roles", value.roles().toArray(String[]::new));
                        out.writeString("zone", value.zone());
                        out.writeBoolean("takesAny", value.takesAny());
                    },
                    in -> new Reply.Defined(
                            string(in, "streamId"),
                            List.of(strings(in, "names")),
                            List.of(strings(in, "types")),
                            List.of(strings(in, "roles")),
                            string(in, "zone"),
                            in.readBoolean("takesAny"))),
            new RecordSerializer<>(
                    Reply.Failure.class,
                    (out, value) -> {
                        out.writeString("kind", value.kind().name());
                        out.writeString("message", value.message());
                    },
                    in -> new Reply.Failure(Reply.Failure.Kind.valueOf(string(in, "kind")), string(in, "message"))));

    private ReplySerializers() {}
}
