package io.geosieve.model;

import static io.geosieve.model.RecordSerializer.bytes;
import static io.geosieve.model.RecordSerializer.doubles;
import static io.geosieve.model.RecordSerializer.list;
import static io.geosieve.model.RecordSerializer.longs;
import static io.geosieve.model.RecordSerializer.map;
import static io.geosieve.model.RecordSerializer.nested;
import static io.geosieve.model.RecordSerializer.strings;

import com.hazelcast.nio.serialization.compact.CompactSerializer;
import java.util.List;

/** The serializers of what scanners send to the merge. */
final class PartialSerializers {
    static final List<CompactSerializer<?>> ALL = List.of(
            new RecordSerializer<>(
                    Rates.class,
                    (out, value) -> {
                        out.writeFloat64("read", value.read());
                        out.writeArrayOfString(
                                "thinnedKeys", value.thinned().keySet().toArray(String[]::new));
                        out.writeArrayOfNullableFloat64(
                                "thinned", value.thinned().values().toArray(Double[]::new));
                        out.writeFloat64("others", value.others());
                        out.writeFloat64("fetched", value.fetched());
                    },
                    in -> new Rates(
                            in.readFloat64("read"),
                            map(strings(in, "thinnedKeys"), in.readArrayOfNullableFloat64("thinned")),
                            in.readFloat64("others"),
                            in.readFloat64("fetched"))),
            new RecordSerializer<>(
                    RateSpan.class,
                    (out, value) -> {
                        out.writeInt64("from", value.from());
                        out.writeInt64("to", value.to());
                        out.writeCompact("rates", value.rates());
                        out.writeBoolean("overBudget", value.overBudget());
                        out.writeBoolean("layerChanged", value.layerChanged());
                    },
                    in -> new RateSpan(
                            in.readInt64("from"),
                            in.readInt64("to"),
                            nested(in, "rates", Rates.class),
                            in.readBoolean("overBudget"),
                            in.readBoolean("layerChanged"))),
            new RecordSerializer<>(
                    Partial.class,
                    (out, value) -> {
                        out.writeArrayOfInt64("panes", value.panes());
                        out.writeArrayOfString("groups", value.groups());
                        out.writeArrayOfFloat64("state", value.state());
                        out.writeArrayOfCompact("spans", value.spans().toArray(RateSpan[]::new));
                        out.writeArrayOfInt8("held", value.held().toBytes());
                        out.writeArrayOfInt8("rows", value.rows().toBytes());
                    },
                    in -> new Partial(
                            longs(in, "panes"),
                            strings(in, "groups"),
                            doubles(in, "state"),
                            list(in, "spans", RateSpan.class),
                            new Encodable.Encoded(bytes(in, "held")),
                            new Encodable.Encoded(bytes(in, "rows")))),
            new RecordSerializer<>(
                    LaneMark.class,
                    (out, value) -> {
                        out.writeInt32("lanes", value.lanes());
                        out.writeInt64("watermark", value.watermark());
                        out.writeInt64("arrivalMillis", value.arrivalMillis());
                        out.writeArrayOfInt8("saved", value.saved());
                    },
                    in -> new LaneMark(
                            in.readInt32("lanes"),
                            in.readInt64("watermark"),
                            in.readInt64("arrivalMillis"),
                            bytes(in, "saved"))),
            new RecordSerializer<>(
                    Parcel.class,
                    (out, value) -> {
                        out.writeInt32("branch", value.branch());
                        out.writeInt32("lane", value.lane());
                        out.writeInt64("sequence", value.sequence());
                        out.writeCompact("partial", value.partial());
                        out.writeCompact("report", value.report());
                        out.writeCompact("mark", value.mark());
                    },
                    in -> new Parcel(
                            in.readInt32("branch"),
                            in.readInt32("lane"),
                            in.readInt64("sequence"),
                            nested(in, "partial", Partial.class),
                            in.readCompact("report"),
                            in.readCompact("mark"))));

    private PartialSerializers() {}
}
