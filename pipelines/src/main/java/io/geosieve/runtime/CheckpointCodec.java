package io.geosieve.runtime;

import io.geosieve.error.LastingFailureException;
import io.geosieve.state.SavedPart;
import io.geosieve.state.SavedState;
import io.geosieve.state.StateManifest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A {@link Checkpoint} as the resume point holds it. Every later release must read every format. */
final class CheckpointCodec {
    private static final int MAGIC = 0x47534350;
    private static final int FORMAT = 2;

    private CheckpointCodec() {}

    static byte[] write(Checkpoint checkpoint) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(MAGIC);
            out.writeInt(FORMAT);
            out.writeInt(checkpoint.sources.size());
            for (SourceProgress source : checkpoint.sources) {
                write(source, out);
            }
            out.writeLong(checkpoint.firstWindow);
            out.writeLong(checkpoint.offered);
            out.writeLong(checkpoint.kept);
            out.writeBoolean(checkpoint.resting);
            writeCounts(checkpoint, out);
            writeBytes(out, checkpoint.sink);
            out.writeInt(checkpoint.states.size());
            for (Map.Entry<Integer, StateManifest> state : checkpoint.states.entrySet()) {
                out.writeInt(state.getKey());
                writeBytes(out, state.getValue().toBytes());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static Checkpoint read(byte[] bytes) {
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            int format = in.readInt() == MAGIC ? in.readInt() : 0;
            if (format < 1 || format > FORMAT) {
                throw new LastingFailureException(
                        "the resume point is not of format 1 to " + FORMAT + ". Use the release that wrote it");
            }
            return format == 1 ? readFirstFormat(in) : read(in);
        } catch (IOException e) {
            throw new LastingFailureException("the resume point is cut short", e);
        }
    }

    static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static byte[] readBytes(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    private static Checkpoint read(DataInputStream in) throws IOException {
        List<SourceProgress> sources = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            SourceProgress source = new SourceProgress(in.readUTF(), List.of(), in.readLong());
            source.watermark = in.readLong();
            readTrails(in, source);
            readUnread(in, source);
            if (in.readBoolean()) {
                source.lanes = new SourceProgress.LaneStates(in.readUTF(), new ArrayList<>());
                for (int lanes = in.readInt(); lanes > 0; lanes--) {
                    source.laneStates().add(StateManifest.of(readBytes(in)));
                }
            }
            for (int columns = in.readInt(); columns > 0; columns--) {
                source.erased.put(in.readUTF(), new TreeSet<>(new SavedState.Reader(readBytes(in)).texts()));
            }
            sources.add(source);
        }
        Checkpoint checkpoint = new Checkpoint(sources, in.readLong());
        readTotals(in, checkpoint);
        readCounts(in, checkpoint);
        checkpoint.sink = readBytes(in);
        for (int left = in.readInt(); left > 0; left--) {
            checkpoint.states.put(in.readInt(), StateManifest.of(readBytes(in)));
        }
        return checkpoint;
    }

    /** It has one stream, and ends with the state of at most one operator, or with lines that name files of tracks. */
    private static Checkpoint readFirstFormat(DataInputStream in) throws IOException {
        SourceProgress source = new SourceProgress(in.readUTF(), List.of(), in.readLong());
        Checkpoint checkpoint = new Checkpoint(List.of(source));
        source.watermark = in.readLong();
        readTotals(in, checkpoint);
        readTrails(in, source);
        readCounts(in, checkpoint);
        readUnread(in, source);
        byte[] rest = readBytes(in);
        if (rest.length > 1 && rest[0] == 1) {
            checkpoint.states.put(0, StateManifest.ofFormat1(SavedPart.ofChunk(rest)));
        } else if (rest.length > 1) {
            List<String> lines =
                    new String(rest, StandardCharsets.UTF_8).lines().toList();
            source.lanes = new SourceProgress.LaneStates(
                    lines.get(0), List.of(StateManifest.ofFormat1(SavedPart.ofFiles(lines.subList(1, lines.size())))));
        }
        return checkpoint;
    }

    private static void write(SourceProgress source, DataOutputStream out) throws IOException {
        out.writeUTF(source.streamId());
        out.writeLong(source.notBefore());
        out.writeLong(source.watermark);
        out.writeInt(source.trails.size());
        for (OffsetTimeIndex trail : source.trails.values()) {
            trail.write(out);
        }
        out.writeInt(source.unread.length);
        for (long id : source.unread) {
            out.writeLong(id);
        }
        out.writeBoolean(source.lanes != null);
        if (source.lanes != null) {
            out.writeUTF(source.lanes.rules());
            out.writeInt(source.laneStates().size());
            for (StateManifest lane : source.laneStates()) {
                writeBytes(out, lane.toBytes());
            }
        }
        out.writeInt(source.erased.size());
        for (Map.Entry<String, Set<String>> column : source.erased.entrySet()) {
            SavedState.Writer ids = new SavedState.Writer();
            ids.texts(column.getValue());
            out.writeUTF(column.getKey());
            writeBytes(out, ids.toBytes());
        }
    }

    private static void writeCounts(Checkpoint checkpoint, DataOutputStream out) throws IOException {
        out.writeInt(checkpoint.rejected.size());
        for (Map.Entry<String, Long> reason : checkpoint.rejected.entrySet()) {
            out.writeUTF(reason.getKey());
            out.writeLong(reason.getValue());
        }
        out.writeInt(checkpoint.versions.size());
        for (Map.Entry<Long, Long> pane : checkpoint.versions.entrySet()) {
            out.writeLong(pane.getKey());
            out.writeLong(pane.getValue());
        }
        out.writeLong(checkpoint.compared);
    }

    private static void readTotals(DataInputStream in, Checkpoint checkpoint) throws IOException {
        checkpoint.offered = in.readLong();
        checkpoint.kept = in.readLong();
        checkpoint.resting = in.readBoolean();
    }

    private static void readCounts(DataInputStream in, Checkpoint checkpoint) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            checkpoint.rejected.put(in.readUTF(), in.readLong());
        }
        for (int left = in.readInt(); left > 0; left--) {
            checkpoint.versions.put(in.readLong(), in.readLong());
        }
        checkpoint.compared = in.readLong();
    }

    private static void readTrails(DataInputStream in, SourceProgress source) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            OffsetTimeIndex trail = OffsetTimeIndex.read(in);
            source.trails.put(trail.position().partition(), trail);
        }
    }

    private static void readUnread(DataInputStream in, SourceProgress source) throws IOException {
        source.unread = new long[in.readInt()];
        for (int i = 0; i < source.unread.length; i++) {
            source.unread[i] = in.readLong();
        }
    }
}
