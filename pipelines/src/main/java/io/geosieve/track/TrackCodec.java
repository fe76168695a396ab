package io.geosieve.track;

import io.geosieve.state.Packer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Tracks and waiting fixes as bytes. The data-dir holds them, so every later release must read them. */
@SuppressWarnings("EnumOrdinal") // The enums say that their order is part of the format.
final class TrackCodec {
    private static final int FORMAT = 1;
    private static final int WAITING = 0;
    private static final int TRACK = 1;
    private static final int STARTED = 2;
    private static final int SILENT = 4;
    private static final int STOPPED = 1;
    private static final int SLOW = 2;
    private static final int CHANGING_SPEED = 4;

    private final TrackRules.@Nullable Synopsis synopsis;
    private final Map<FixRegions, FixRegions> known = new HashMap<>(Map.of(FixRegions.NOWHERE, FixRegions.NOWHERE));

    /** For reading the state of one checkpoint, whose tracks then share their lists of regions. */
    TrackCodec(TrackRules rules) {
        this.synopsis = rules.synopsis();
    }

    static void writeWaiting(Fixes fixes, int row, Packer out) {
        out.putText(fixes.entities()[row])
                .putVarying(fixes.time()[row])
                .putDouble(fixes.lon()[row])
                .putDouble(fixes.lat()[row])
                .putDouble(fixes.altitude()[row])
                .putBytes(FixBuffer.others(fixes, row));
    }

    static void readWaiting(ByteBuffer in, FixBuffer fixes) {
        fixes.add(
                Packer.text(in), Packer.varying(in), in.getDouble(), in.getDouble(), in.getDouble(), Packer.bytes(in));
    }

    static void write(Track track, Packer out) {
        out.putByte(TRACK | (track.started ? STARTED : 0) | (track.silent ? SILENT : 0))
                .putVarying(track.seen);
        writeAll(track.suspects, out, TrackCodec::write);
        if (!track.started) {
            return;
        }
        write(track.last, out);
        out.putVarying(track.labels);
        writeAll(track.links, out, TrackCodec::write);
        writeAll(track.held, out, TrackCodec::write);
        long[] since = track.since;
        out.putVarying(since == null ? 0 : since.length);
        for (int i = 0; since != null && i < since.length; i++) {
            out.putVarying(since[i]);
        }
        if (track.motion != null) {
            write(track.motion, out);
        }
        if (track.corridor != null) {
            write(track.corridor, out);
        }
    }

    Track read(String entity, ByteBuffer in) {
        return track(entity, in.get(), in);
    }

    /** A chunk of data-dir format 1 has tracks and waiting fixes. {@code ids} gives the id under which an entity goes on. */
    void readFormat1(byte[] chunk, UnaryOperator<String> ids, Consumer<Track> tracks, WaitingFixes waiting) {
        ByteBuffer in = ByteBuffer.wrap(chunk);
        if (in.get() != FORMAT) {
            throw new IllegalArgumentException("the tracks are not of format " + FORMAT);
        }
        FixBuffer fix = new FixBuffer();
        while (in.hasRemaining()) {
            int flags = in.get();
            if (flags == WAITING) {
                int partition = Packer.count(in);
                long sequence = Packer.varying(in);
                readWaiting(in, fix);
                fix.entities[0] = ids.apply(fix.entities[0]);
                waiting.restore(fix.take(), partition, sequence);
            } else {
                tracks.accept(track(ids.apply(Packer.text(in)), flags, in));
            }
        }
    }

    private Track track(String entity, int flags, ByteBuffer in) {
        Track track = new Track(entity);
        track.started = (flags & STARTED) != 0;
        track.silent = (flags & SILENT) != 0;
        track.seen = Packer.varying(in);
        track.suspects = unlessEmpty(all(in, this::fix));
        if (!track.started) {
            return track;
        }
        track.last.take(fix(in));
        track.labels = Packer.count(in);
        track.links = unlessEmpty(all(in, TrackCodec::link));
        track.held = unlessEmpty(all(
                in,
                bytes -> new TrackNode(track.entity, fix(bytes), Packer.count(bytes), all(bytes, TrackCodec::link))));
        long[] since = new long[Packer.count(in)];
        Arrays.setAll(since, i -> Packer.varying(in));
        track.since = since.length == 0 ? null : since;
        track.motion = synopsis == null ? null : motion(in, synopsis.buffer());
        track.corridor = synopsis == null || !synopsis.isBounded() ? null : corridor(in);
        return track;
    }

    private static void write(Fix fix, Packer out) {
        out.putVarying(fix.time)
                .putDouble(fix.lon)
                .putDouble(fix.lat)
                .putDouble(fix.altitude)
                .putBytes(fix.others);
        writeAll(fix.whereabouts.inside(), out, (region, bytes) -> bytes.putText(region));
        writeAll(fix.whereabouts.near(), out, (region, bytes) -> bytes.putText(region));
        out.putFloat(fix.speed).putFloat(fix.heading).putVarying(fix.twin);
    }

    private Fix fix(ByteBuffer in) {
        Fix fix = new Fix()
                .set(
                        Packer.varying(in),
                        in.getDouble(),
                        in.getDouble(),
                        in.getDouble(),
                        Packer.bytes(in),
                        known.computeIfAbsent(
                                new FixRegions(all(in, Packer::text), all(in, Packer::text)), Function.identity()));
        fix.speed = in.getFloat();
        fix.heading = in.getFloat();
        fix.twin = Packer.count(in);
        return fix;
    }

    private static void write(TrackNode node, Packer out) {
        write(node.fix(), out);
        writeAll(node.links(), out.putVarying(node.labels()), TrackCodec::write);
    }

    private static void write(Link link, Packer out) {
        out.putByte(link.event().ordinal())
                .putText(link.region())
                .putByte(link.cause().ordinal())
                .putVarying(link.since());
    }

    private static Link link(ByteBuffer in) {
        return new Link(
                Link.Event.values()[in.get()], Packer.text(in), Link.Cause.values()[in.get()], Packer.varying(in));
    }

    private static void write(Motion motion, Packer out) {
        out.putByte((motion.stopped ? STOPPED : 0)
                | (motion.slow ? SLOW : 0)
                | (motion.changingSpeed ? CHANGING_SPEED : 0));
        if (motion.stopped) {
            out.putDouble(motion.stopLon).putDouble(motion.stopLat);
        }
        out.putByte(motion.next)
                .putByte(motion.speeds)
                .putByte(motion.headings)
                .putByte(motion.climbing)
                .putFloat(motion.baseAltitude)
                .putVarying(motion.baseTime)
                .putFloats(motion.legs);
    }

    private static Motion motion(ByteBuffer in, int buffer) {
        Motion motion = new Motion(buffer);
        int flags = in.get();
        motion.stopped = (flags & STOPPED) != 0;
        motion.slow = (flags & SLOW) != 0;
        motion.changingSpeed = (flags & CHANGING_SPEED) != 0;
        motion.stopLon = motion.stopped ? in.getDouble() : 0;
        motion.stopLat = motion.stopped ? in.getDouble() : 0;
        motion.next = in.get();
        motion.speeds = in.get();
        motion.headings = in.get();
        motion.climbing = in.get();
        motion.baseAltitude = in.getFloat();
        motion.baseTime = Packer.varying(in);
        Packer.floats(in, motion.legs);
        return motion;
    }

    private static void write(Corridor corridor, Packer out) {
        out.putVarying(corridor.time)
                .putDouble(corridor.lon)
                .putDouble(corridor.lat)
                .putDouble(corridor.scale)
                .putFloats(corridor.limits);
    }

    private static Corridor corridor(ByteBuffer in) {
        Corridor corridor = new Corridor();
        corridor.time = Packer.varying(in);
        corridor.lon = in.getDouble();
        corridor.lat = in.getDouble();
        corridor.scale = in.getDouble();
        Packer.floats(in, corridor.limits);
        return corridor;
    }

    private static <T> void writeAll(@Nullable List<T> items, Packer out, BiConsumer<T, Packer> writing) {
        out.putVarying(items == null ? 0 : items.size());
        for (int i = 0; items != null && i < items.size(); i++) {
            writing.accept(items.get(i), out);
        }
    }

    private static <T> List<T> all(ByteBuffer in, Function<ByteBuffer, T> reading) {
        int count = Packer.count(in);
        List<T> items = new ArrayList<>(count);
        while (items.size() < count) {
            items.add(reading.apply(in));
        }
        return items;
    }

    private static <T> @Nullable List<T> unlessEmpty(List<T> items) {
        return items.isEmpty() ? null : items;
    }
}
