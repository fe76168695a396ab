package io.geosieve.model;

import static io.geosieve.model.RecordSerializer.bytes;
import static io.geosieve.model.RecordSerializer.list;
import static io.geosieve.model.RecordSerializer.longs;
import static io.geosieve.model.RecordSerializer.nested;
import static io.geosieve.model.RecordSerializer.string;
import static io.geosieve.model.RecordSerializer.strings;

import com.hazelcast.nio.serialization.compact.CompactSerializer;
import java.util.List;

/** The serializers of what belongs to shared plans. */
final class RouteSerializers {
    static final List<CompactSerializer<?>> ALL = List.of(
            new RecordSerializer<>(
                    QueryRoute.class,
                    (out, value) -> {
                        out.writeCompact("entry", value.entry());
                        out.writeInt64("tag", value.tag());
                        out.writeInt64("joined", value.joined());
                        out.writeInt64("first", value.first());
                        out.writeArrayOfInt8("keys", value.keys());
                    },
                    in -> new QueryRoute(
                            nested(in, "entry", CatalogEntry.class),
                            in.readInt64("tag"),
                            in.readInt64("joined"),
                            in.readInt64("first"),
                            bytes(in, "keys"))),
            new RecordSerializer<>(
                    RouteChange.class,
                    (out, value) -> {
                        out.writeInt64("revision", value.revision());
                        out.writeBoolean("whole", value.whole());
                        out.writeArrayOfCompact("added", value.added().toArray(QueryRoute[]::new));
                        out.writeArrayOfString("removed", value.removed().toArray(String[]::new));
                    },
                    in -> new RouteChange(
                            in.readInt64("revision"),
                            in.readBoolean("whole"),
                            list(in, "added", QueryRoute.class),
                            List.of(strings(in, "removed")))),
            new RecordSerializer<>(
                    RoutesSeen.class,
                    (out, value) -> {
                        out.writeInt64("revision", value.revision());
                        out.writeInt64("former", value.former());
                        out.writeInt64("formerUntil", value.formerUntil());
                    },
                    in -> new RoutesSeen(
                            in.readInt64("revision"), in.readInt64("former"), in.readInt64("formerUntil"))),
            new RecordSerializer<>(
                    RowPosition.class,
                    (out, value) -> {
                        out.writeInt64("offset", value.offset());
                        out.writeInt64("row", value.row());
                    },
                    in -> new RowPosition(in.readInt64("offset"), in.readInt64("row"))),
            new RecordSerializer<>(
                    LogWatermark.class,
                    (out, value) -> {
                        out.writeInt64("offset", value.offset());
                        out.writeInt64("time", value.time());
                    },
                    in -> new LogWatermark(in.readInt64("offset"), in.readInt64("time"))),
            new RecordSerializer<>(
                    ResultChunk.class,
                    (out, value) -> {
                        out.writeCompact("position", value.position());
                        out.writeArrayOfInt8("rows", value.rows());
                        out.writeArrayOfInt64("tags", value.tags());
                    },
                    in -> new ResultChunk(
                            nested(in, "position", RowPosition.class), bytes(in, "rows"), longs(in, "tags"))),
            new RecordSerializer<>(
                    Request.Read.class,
                    (out, value) -> {
                        out.writeString("plan", value.plan());
                        out.writeInt64("offset", value.offset());
                        out.writeArrayOfInt64("tags", value.tags());
                    },
                    in -> new Request.Read(string(in, "plan"), in.readInt64("offset"), longs(in, "tags"))),
            new RecordSerializer<>(
                    Reply.Chunks.class,
                    (out, value) -> {
                        out.writeCompact("first", value.first());
                        out.writeArrayOfCompact("chunks", value.chunks().toArray(ResultChunk[]::new));
                        out.writeCompact("next", value.next());
                        out.writeBoolean("more", value.more());
                        out.writeBoolean("open", value.open());
                    },
                    in -> new Reply.Chunks(
                            nested(in, "first", RowPosition.class),
                            list(in, "chunks", ResultChunk.class),
                            nested(in, "next", RowPosition.class),
                            in.readBoolean("more"),
                            in.readBoolean("open"))),
            new RecordSerializer<>(
                    Request.Verify.class,
                    (out, value) -> {
                        out.writeString("plan", value.plan());
                        out.writeArrayOfInt64("tags", value.tags());
                        out.writeArrayOfInt64("generations", value.generations());
                    },
                    in -> new Request.Verify(string(in, "plan"), longs(in, "tags"), longs(in, "generations"))),
            new RecordSerializer<>(
                    Reply.Verified.class,
                    (out, value) -> {
                        out.writeInt64("revision", value.revision());
                        out.writeArrayOfInt64("changed", value.changed());
                    },
                    in -> new Reply.Verified(in.readInt64("revision"), longs(in, "changed"))));

    private RouteSerializers() {}
}
