package io.geosieve.format.points.row;

import io.geosieve.data.Batch;
import io.geosieve.format.crs.CrsProjection;
import io.geosieve.format.points.bytes.Lines;
import io.geosieve.format.points.field.Angles;
import io.geosieve.format.points.field.Hemispheres;
import io.geosieve.format.points.field.NumberPair;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.points.field.SplitTime;
import io.geosieve.format.points.field.Times;
import io.geosieve.format.points.field.WktPoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads where and when a record is from its fields of text. One thread uses it. */
final class PositionDecoder {
    private final int lon;
    private final int lat;
    private final int lonSide;
    private final int latSide;
    private final int point;
    private final int lonPart;
    private final int time;
    private final List<Integer> clock;
    private final int altitude;
    private final boolean converted;
    private final boolean angles;
    private final Numbers[] numbers;
    private final Placer placer;
    private final Times times;
    private final FaultLog log;
    private final double[] scratch = new double[1];
    private final double[] xyz = new double[3];
    private final byte[] dateAndClock = new byte[128];

    PositionDecoder(RecordLayout layout, FaultLog log) {
        Columns columns = layout.columns();
        lon = columns.lon();
        lat = columns.lat();
        lonSide = columns.lonSide();
        latSide = columns.latSide();
        point = columns.point();
        lonPart = columns.lonPart();
        time = columns.time();
        clock = columns.clock();
        altitude = columns.altitude();
        CrsProjection projection = layout.projection();
        converted = projection != null;
        angles = projection == null || !projection.isProjected();
        numbers = layout.numbers().toArray(Numbers[]::new);
        placer = new Placer(layout);
        times = new Times(layout.times());
        this.log = log;
    }

    /** Fills the row but for its values. Returns why it is rejected, if it is. {@code before} is as for {@link Placer#time}. */
    @Nullable
    Fault read(byte[] text, int[] bounds, Batch batch, int row, long offset, long before) {
        Fault fault = null;
        if (lon != Columns.NONE) {
            fault = placer.place(coordinate(text, bounds, lon), coordinate(text, bounds, lat), batch, row);
        } else if (point != Columns.NONE) {
            fault = point(text, bounds, batch, row);
        }
        if (fault == null && time != Columns.NONE) {
            long millis = clock.isEmpty()
                    ? times.parse(text, bounds[2 * time], bounds[2 * time + 1])
                    : dateAndClock(text, bounds);
            fault = placer.time(millis, times, before, offset, batch, row);
        }
        if (fault == null && altitude != Columns.NONE) {
            double height = altitude == point
                    ? xyz[2]
                    : numbers[altitude].parse(text, bounds[2 * altitude], bounds[2 * altitude + 1], scratch);
            fault = Placer.altitude(height, batch, row);
        }
        log.addRemarks(fault, placer.takeWrap(), placer.wasSkipped(), offset);
        batch.offset()[row] = offset;
        return fault;
    }

    private double coordinate(byte[] text, int[] bounds, int column) {
        int from = bounds[2 * column];
        int to = bounds[2 * column + 1];
        double number = numbers[column].parse(text, from, to, scratch);
        if (number == Numbers.UNREADABLE && angles) {
            number = Angles.parse(Lines.text(text, from, to), column == lon);
        }
        return lonSide == Columns.NONE
                ? number
                : Hemispheres.apply(number, field(text, bounds, column == lon ? lonSide : latSide), column == lon);
    }

    private @Nullable Fault point(byte[] text, int[] bounds, Batch batch, int row) {
        int from = bounds[2 * point];
        int to = bounds[2 * point + 1];
        if (lonPart == Columns.NONE
                ? WktPoint.parse(text, from, to, converted, xyz)
                : NumberPair.parse(Lines.text(text, from, to), lonPart, xyz)) {
            return placer.place(xyz[0], xyz[1], batch, row);
        }
        String field = Lines.text(text, from, to).strip();
        return Numbers.isMissing(field) || field.equalsIgnoreCase("POINT EMPTY")
                ? Fault.MISSING_COORDINATE
                : Fault.BAD_COORDINATE;
    }

    /** A plain date and time of day are joined in bytes, which costs no object. */
    private long dateAndClock(byte[] text, int[] bounds) {
        int length = append(text, bounds, time, 0);
        for (int part = 0; part < clock.size() && length > 0; part++) {
            dateAndClock[length] = (byte) (part == 0 ? ' ' : ':');
            length = append(text, bounds, clock.get(part), length + 1);
        }
        long millis = length > 0 ? times.parse(dateAndClock, 0, length) : Times.BAD;
        return millis == Times.BAD
                ? times.parse(SplitTime.join(
                        field(text, bounds, time),
                        clock.stream().map(part -> field(text, bounds, part)).toList()))
                : millis;
    }

    /** Returns the new length, or 0 if the field is empty, padded, too long, or a whole number written as a double. */
    private int append(byte[] text, int[] bounds, int column, int at) {
        int to = bounds[2 * column + 1];
        int length = to - bounds[2 * column];
        if (length <= 0
                || at + length >= dateAndClock.length
                || text[to - 1] == ' '
                || (length > 1 && text[to - 2] == '.')) {
            return 0;
        }
        System.arraycopy(text, to - length, dateAndClock, at, length);
        return at + length;
    }

    private static String field(byte[] text, int[] bounds, int column) {
        return Lines.text(text, bounds[2 * column], bounds[2 * column + 1]);
    }
}
