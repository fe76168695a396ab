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
                    BatchId.class,
                    (out, value) -> {
                        out.writeInt64("sender", value.sender());
                        out.writeInt32("sequence", value.sequence());
                        out.writeInt32("digest", value.digest());
                    },
                    in -> new BatchId(in.readInt64("sender"), in.readInt32("sequence"), in.readInt32("digest"))),
            new RecordSerializer<>(
                    PushBatch.class,
                    (out, value) -> {
                        out.writeCompact("id", value.id());
                        out.writeArrayOfCompact("entries", value.entries().toArray(PushBatch.Entry[]::new));
                    },
                    in -> new PushBatch(nested(in, "id", BatchId.class), list(in, "entries", PushBatch.Entry.class))),
            new RecordSerializer<>(
                    PushBatch.Entry.class,
                    (out, value) -> out.writeArrayOfInt8("bytes", value.bytes()),
                    in -> new PushBatch.Entry(bytes(in, "bytes"))),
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
                        out.writeInt64("passedBy", value.passedBy());
                        out.writeInt64("missedUntil", value.missedUntil());
                        out.writeInt64("watermark", value.watermark());
                    },
                    in -> new PartitionReport(
                            nested(in, "position", Position.class),
                            in.readBoolean("delivered"),
                            in.readBoolean("idle"),
                            in.readBoolean("jumping"),
                            in.readInt64("passedBy"),
                            in.readInt64("missedUntil"),
                            in.readInt64("watermark"))),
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
