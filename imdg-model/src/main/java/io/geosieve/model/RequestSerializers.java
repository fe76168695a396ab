package io.geosieve.model;

import static io.geosieve.model.RecordSerializer.bytes;
import static io.geosieve.model.RecordSerializer.nested;
import static io.geosieve.model.RecordSerializer.string;
import static io.geosieve.model.RecordSerializer.strings;

import com.hazelcast.nio.serialization.compact.CompactSerializer;
import java.util.List;

/** The serializers of what clients ask. */
final class RequestSerializers {
    static final List<CompactSerializer<?>> ALL = List.of(
            new RecordSerializer<>(
                    Call.class,
                    (out, value) -> out.writeCompact("request", value.request()),
                    in -> new Call(nested(in, "request", Request.class))),
            new RecordSerializer<>(
                    Request.Execute.class,
                    (out, value) -> {
                        out.writeString("script", value.script());
                        out.writeString("sql", value.sql());
                        out.writeArrayOfInt8("parameters", value.parameters());
                        out.writeInt32("index", value.index());
                        out.writeString("upload", value.upload());
                        out.writeBoolean("repeated", value.repeated());
                    },
                    in -> new Request.Execute(
                            string(in, "script"),
                            in.readString("sql"),
                            bytes(in, "parameters"),
                            in.readInt32("index"),
                            in.readString("upload"),
                            in.readBoolean("repeated"))),
            new RecordSerializer<>(
                    Request.Upload.class,
                    (out, value) -> {
                        out.writeString("script", value.script());
                        out.writeInt32("index", value.index());
                        out.writeString("path", value.path());
                        out.writeInt64("offset", value.offset());
                        out.writeArrayOfInt8("bytes", value.bytes());
                    },
                    in -> new Request.Upload(
                            string(in, "script"),
                            in.readInt32("index"),
                            string(in, "path"),
                            in.readInt64("offset"),
                            bytes(in, "bytes"))),
            new RecordSerializer<>(
                    Request.Fetch.class,
                    (out, value) -> {
                        out.writeString("cursor", value.cursor());
                    },
                    in -> new Request.Fetch(string(in, "cursor"))),
            new RecordSerializer<>(
                    Request.Renew.class,
                    (out, value) -> {
                        out.writeArrayOfString("ids", value.ids().toArray(String[]::new));
                    },
                    in -> new Request.Renew(List.of(strings(in, "ids")))),
            new RecordSerializer<>(
                    Request.Release.class,
                    (out, value) -> {
                        out.writeArrayOfString("ids", value.ids().toArray(String[]::new));
                    },
                    in -> new Request.Release(List.of(strings(in, "ids")))),
            new RecordSerializer<>(
                    Request.Follow.class,
                    (out, value) -> {
                        out.writeString("query", value.query());
                        out.writeBoolean("again", value.again());
                    },
                    in -> new Request.Follow(string(in, "query"), in.readBoolean("again"))),
            new RecordSerializer<>(
                    Request.Push.class,
                    (out, value) -> {
                        out.writeString("stream", value.stream());
                        out.writeString("streamId", value.streamId());
                        out.writeCompact("id", value.id());
                        out.writeArrayOfString("columns", value.columns().toArray(String[]::new));
                        out.writeArrayOfInt8("rows", value.rows());
                    },
                    in -> new Request.Push(
                            string(in, "stream"),
                            string(in, "streamId"),
                            RecordSerializer.nested(in, "id", BatchId.class),
                            List.of(strings(in, "columns")),
                            bytes(in, "rows"))),
            new RecordSerializer<>(
                    Request.Append.class,
                    (out, value) -> {
                        out.writeString("stream", value.stream());
                        out.writeString("streamId", value.streamId());
                        out.writeCompact("batch", value.batch());
                    },
                    in -> new Request.Append(
                            string(in, "stream"),
                            string(in, "streamId"),
                            RecordSerializer.nested(in, "batch", PushBatch.class))),
            new RecordSerializer<>(
                    Request.Seal.class,
                    (out, value) -> {
                        out.writeString("stream", value.stream());
                        out.writeString("streamId", value.streamId());
                    },
                    in -> new Request.Seal(string(in, "stream"), string(in, "streamId"))),
            new RecordSerializer<>(
                    Request.Define.class,
                    (out, value) -> {
                        out.writeString("stream", value.stream());
                    },
                    in -> new Request.Define(string(in, "stream"))),
            new RecordSerializer<>(
                    Request.Locate.class,
                    (out, value) -> {
                        out.writeString("layer", value.layer());
                        out.writeFloat64("lon", value.lon());
                        out.writeFloat64("lat", value.lat());
                        out.writeFloat64("altitude", value.altitude());
                    },
                    in -> new Request.Locate(
                            string(in, "layer"),
                            in.readFloat64("lon"),
                            in.readFloat64("lat"),
                            in.readFloat64("altitude"))),
            new RecordSerializer<>(Request.Status.class, (out, value) -> {}, in -> new Request.Status()),
            new RecordSerializer<>(Request.Stop.class, (out, value) -> {}, in -> new Request.Stop()),
            new RecordSerializer<>(Request.Halt.class, (out, value) -> {}, in -> new Request.Halt()),
            new RecordSerializer<>(
                    Request.Probe.class,
                    (out, value) -> {
                        out.writeString("token", value.token());
                    },
                    in -> new Request.Probe(in.readString("token"))));

    private RequestSerializers() {}
}
