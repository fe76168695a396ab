package io.geosieve.runtime;

import io.geosieve.error.InputException;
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

/** A {@link Checkpoint} as Jet's snapshot and the resume point hold it. Every later release must read every format. */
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
            for (Map.Entry<Integer, Checkpoint.State> state : checkpoint.states.entrySet()) {
                out.writeInt(state.getKey());
                writeText(out, state.getValue().layout());
                out.writeInt(state.getValue().chunks().size());
                for (byte[] chunk : state.getValue().chunks()) {
                    writeBytes(out, chunk);
                }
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
                throw new InputException(
                        "the resume point is not of format 1 to " + FORMAT + ". Use the release that wrote it");
            }
            return format == 1 ? readFirstFormat(in) : read(in);
        } catch (IOException e) {
            throw new InputException("the resume point is cut short", e);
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
                source.parked = new SourceProgress.Parked(
                        readText(in), readText(in), readText(in).lines().toList());
            }
            sources.add(source);
        }
        Checkpoint checkpoint = new Checkpoint(sources, in.readLong());
        readTotals(in, checkpoint);
        readCounts(in, checkpoint);
        checkpoint.sink = readBytes(in);
        for (int left = in.readInt(); left > 0; left--) {
            int node = in.readInt();
            Checkpoint.State state = new Checkpoint.State(readText(in), new ArrayList<>());
            for (int chunks = in.readInt(); chunks > 0; chunks--) {
                state.chunks().add(readBytes(in));
            }
            checkpoint.states.put(node, state);
        }
        return checkpoint;
    }

    /** It has one stream, and ends with the state of at most one operator, or with lines that name parked tracks. */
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
            checkpoint.states.put(0, new Checkpoint.State("", List.of(rest)));
        } else if (rest.length > 1) {
            List<String> lines =
                    new String(rest, StandardCharsets.UTF_8).lines().toList();
            source.parked = new SourceProgress.Parked(lines.get(0), "", lines.subList(1, lines.size()));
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
        SourceProgress.Parked parked = source.parked;
        out.writeBoolean(parked != null);
        if (parked != null) {
            writeText(out, parked.rules());
            writeText(out, parked.layout());
            writeText(out, String.join("\n", parked.files()));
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

    private static void writeText(DataOutputStream out, String text) throws IOException {
        writeBytes(out, text.getBytes(StandardCharsets.UTF_8));
    }

    private static String readText(DataInputStream in) throws IOException {
        return new String(readBytes(in), StandardCharsets.UTF_8);
    }
}
