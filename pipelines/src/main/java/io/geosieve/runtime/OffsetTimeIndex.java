package io.geosieve.runtime;

import io.geosieve.model.ClockReading;
import io.geosieve.model.PartitionReport;
import io.geosieve.model.Position;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a partition stood at earlier event times, ever more thinly the longer ago. A plan that replaces another goes
 * back along it to read the open windows again.
 */
final class OffsetTimeIndex {
    private static final int MOST_MARKS = 96;

    /** The records before a mark's offset are no newer than its time, except for stray ones. */
    private record Mark(long offset, long time) {}

    private final List<Mark> marks = new ArrayList<>();
    private Position position;

    OffsetTimeIndex(Position start) {
        position = start;
        marks.add(new Mark(start.offset(), start.time()));
    }

    static OffsetTimeIndex read(DataInputStream in) throws IOException {
        OffsetTimeIndex trail = new OffsetTimeIndex(new Position(
                in.readInt(),
                in.readLong(),
                new ClockReading(in.readLong(), in.readInt(), in.readDouble()),
                in.readDouble(),
                CheckpointCodec.readBytes(in)));
        trail.marks.clear();
        for (int left = in.readInt(); left > 0; left--) {
            trail.marks.add(new Mark(in.readLong(), in.readLong()));
        }
        return trail;
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(position.partition());
        out.writeLong(position.offset());
        out.writeLong(position.time());
        out.writeInt(position.clock().records());
        out.writeDouble(position.clock().span());
        out.writeDouble(position.skipRate());
        CheckpointCodec.writeBytes(out, position.memory());
        out.writeInt(marks.size());
        for (Mark mark : marks) {
            out.writeLong(mark.offset());
            out.writeLong(mark.time());
        }
    }

    Position position() {
        return position;
    }

    void follow(PartitionReport report) {
        if (report.position().offset() < position.offset()) {
            // The source has started afresh, and its old offsets mean nothing.
            marks.clear();
            marks.add(new Mark(0, position.time()));
        }
        position = report.position();
        if (!report.jumping() && position.time() > marks.get(marks.size() - 1).time()) {
            marks.add(new Mark(position.offset(), position.time()));
        }
        if (marks.size() > MOST_MARKS) {
            marks.remove(IntStream.range(1, MOST_MARKS)
                    .boxed()
                    .min(Comparator.comparingDouble(this::worth))
                    .orElseThrow()
                    .intValue());
        }
    }

    /** The gap that a mark would leave, against its age: so a rewind overshoots by a small share of its length. */
    private double worth(int mark) {
        double next = (double) marks.get(mark + 1).time();
        return (next - (double) marks.get(mark - 1).time()) / ((double) position.time() - next + 1);
    }

    /** A trail that ends before the first record at or after the time; or where this one began. */
    OffsetTimeIndex rewoundTo(long time) {
        List<Mark> before = marks.subList(0, Math.max(1, (int)
                marks.stream().filter(mark -> mark.time() < time).count()));
        Mark last = before.get(before.size() - 1);
        ClockReading then = new ClockReading(
                last.time(), position.clock().records(), position.clock().span());
        OffsetTimeIndex rewound = new OffsetTimeIndex(new Position(
                position.partition(),
                last.offset(),
                last.time() == EventClock.UNSET ? ClockReading.UNSET : then,
                1,
                position.memory()));
        rewound.marks.clear();
        rewound.marks.addAll(before);
        return rewound;
    }
}
