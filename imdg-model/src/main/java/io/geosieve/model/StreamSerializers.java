package io.geosieve.model;

import static io.geosieve.model.RecordSerializer.bytes;
import static io.geosieve.model.RecordSerializer.list;
import static io.geosieve.model.RecordSerializer.map;
import static io.geosieve.model.RecordSerializer.nested;
import static io.geosieve.model.RecordSerializer.string;
import static io.geosieve.model.RecordSerializer.strings;

import com.hazelcast.nio.serialization.compact.CompactSerializer;
import java.util.List;

/** The serializers of what continuous plans read, write and remember. */
final class StreamSerializers {
    static final List<CompactSerializer<?>> ALL = List.of(
            new RecordSerializer<>(
                    PushBatch.class,
                    (out, value) -> {
                        out.writeString("producer", value.producer());
                        out.writeInt64("sequence", value.sequence());
                        out.writeArrayOfInt8("lines", value.lines());
                    },
                    in -> new PushBatch(string(in, "producer"), in.readInt64("sequence"), bytes(in, "lines"))),
            new RecordSerializer<>(
                    PushPiece.class,
                    (out, value) -> {
                        out.writeInt64("producer", value.producer());
                        out.writeInt64("sequence", value.sequence());
                        out.writeBoolean("first", value.first());
                        out.writeBoolean("last", value.last());
                        out.writeInt64("arrivalMillis", value.arrivalMillis());
                        out.writeArrayOfInt8("bytes", value.bytes());
                    },
                    in -> new PushPiece(
                            in.readInt64("producer"),
                            in.readInt64("sequence"),
                            in.readBoolean("first"),
                            in.readBoolean("last"),
                            in.readInt64("arrivalMillis"),
                            bytes(in, "bytes"))),
            new RecordSerializer<>(
                    PushRing.class,
                    (out, value) -> {
                        out.writeInt64("id", value.id());
                        out.writeInt64("base", value.base());
                        out.writeInt64("savedId", value.savedId());
                        out.writeInt64("savedEnd", value.savedEnd());
                    },
                    in -> new PushRing(
                            in.readInt64("id"),
                            in.readInt64("base"),
                            in.readInt64("savedId"),
                            in.readInt64("savedEnd"))),
            new RecordSerializer<>(
                    PushReader.class,
                    (out, value) -> {
                        out.writeString("stream", value.stream());
                        out.writeInt64("offset", value.offset());
                    },
                    in -> new PushReader(string(in, "stream"), in.readInt64("offset"))),
            new RecordSerializer<>(
                    RejectedRecord.class,
                    (out, value) -> {
                        out.writeInt64("seenMillis", value.seenMillis());
                        out.writeString("reason", value.reason());
                        out.writeString("place", value.place());
                        out.writeString("text", value.text());
                    },
                    in -> new RejectedRecord(
                            in.readInt64("seenMillis"), string(in, "reason"), string(in, "place"), string(in, "text"))),
            new RecordSerializer<>(
                    PlanProgress.class,
                    (out, value) -> {
                        out.writeInt64("reportedMillis", value.reportedMillis());
                        out.writeInt64("offered", value.offered());
                        out.writeInt64("kept", value.kept());
                        out.writeArrayOfString(
                                "rejectedKeys", value.rejected().keySet().toArray(String[]::new));
                        out.writeArrayOfNullableInt64(
                                "rejected", value.rejected().values().toArray(Long[]::new));
                        out.writeArrayOfCompact(
                                "latestRejects", value.latestRejects().toArray(RejectedRecord[]::new));
                        out.writeInt64("watermark", value.watermark());
                        out.writeInt64("lagMillis", value.lagMillis());
                        out.writeFloat64("fraction", value.fraction());
                        out.writeString("problem", value.problem());
                        out.writeString("warning", value.warning());
                    },
                    in -> new PlanProgress(
                            in.readInt64("reportedMillis"),
                            in.readInt64("offered"),
                            in.readInt64("kept"),
                            map(strings(in, "rejectedKeys"), in.readArrayOfNullableInt64("rejected")),
                            list(in, "latestRejects", RejectedRecord.class),
                            in.readInt64("watermark"),
                            in.readInt64("lagMillis"),
                            in.readFloat64("fraction"),
                            in.readString("problem"),
                            in.readString("warning"))),
            new RecordSerializer<>(
                    ClockReading.class,
                    (out, value) -> {
                        out.writeInt64("time", value.time());
                        out.writeInt32("records", value.records());
                        out.writeFloat64("span", value.span());
                    },
                    in -> new ClockReading(in.readInt64("time"), in.readInt32("records"), in.readFloat64("span"))),
            new RecordSerializer<>(
                    Position.class,
                    (out, value) -> {
                        out.writeInt32("partition", value.partition());
                        out.writeInt64("offset", value.offset());
                        out.writeCompact("clock", value.clock());
                        out.writeFloat64("skipRate", value.skipRate());
                        out.writeArrayOfInt8("memory", value.memory());
                    },
                    in -> new Position(
                            in.readInt32("partition"),
                            in.readInt64("offset"),
                            nested(in, "clock", ClockReading.class),
                            in.readFloat64("skipRate"),
                            bytes(in, "memory"))),
            new RecordSerializer<>(
                    PartitionReport.class,
                    (out, value) -> {
                        out.writeCompact("position", value.position());
                        out.writeBoolean("delivered", value.delivered());
                        out.writeBoolean("idle", value.idle());
                        out.writeBoolean("jumping", value.jumping());
                    },
                    in -> new PartitionReport(
                            nested(in, "position", Position.class),
                            in.readBoolean("delivered"),
                            in.readBoolean("idle"),
                            in.readBoolean("jumping"))),
            new RecordSerializer<>(
                    ScanHealth.class,
                    (out, value) -> {
                        out.writeInt64("offered", value.offered());
                        out.writeInt64("kept", value.kept());
                        out.writeArrayOfString(
                                "rejectedKeys", value.rejected().keySet().toArray(String[]::new));
                        out.writeArrayOfNullableInt64(
                                "rejected", value.rejected().values().toArray(Long[]::new));
                        out.writeArrayOfCompact("examples", value.examples().toArray(RejectedRecord[]::new));
                        out.writeInt64("lateByMillis", value.lateByMillis());
                        out.writeInt64("arrivalMillis", value.arrivalMillis());
                        out.writeInt64("lagMillis", value.lagMillis());
                        out.writeFloat64("fraction", value.fraction());
                        out.writeString("problem", value.problem());
                        out.writeString("warning", value.warning());
                    },
                    in -> new ScanHealth(
                            in.readInt64("offered"),
                            in.readInt64("kept"),
                            map(strings(in, "rejectedKeys"), in.readArrayOfNullableInt64("rejected")),
                            list(in, "examples", RejectedRecord.class),
                            in.readInt64("lateByMillis"),
                            in.readInt64("arrivalMillis"),
                            in.readInt64("lagMillis"),
                            in.readFloat64("fraction"),
                            in.readString("problem"),
                            in.readString("warning"))),
            new RecordSerializer<>(
                    ScanReport.class,
                    (out, value) -> {
                        out.writeInt32("scanner", value.scanner());
                        out.writeInt32("partitionCount", value.partitionCount());
                        out.writeArrayOfCompact("partitions", value.partitions().toArray(PartitionReport[]::new));
                        out.writeInt64("version", value.version());

                        out.writeCompact("health", value.health());
                        out.writeCompact("routes", value.routes());
                    },
                    in -> new ScanReport(
                            in.readInt32("scanner"),
                            in.readInt32("partitionCount"),
                            list(in, "partitions", PartitionReport.class),
                            in.readInt64("version"),
                            nested(in, "health", ScanHealth.class),
                            nested(in, "routes", RoutesSeen.class))));

    private StreamSerializers() {}
}
