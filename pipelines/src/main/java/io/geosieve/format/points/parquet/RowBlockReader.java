package io.geosieve.format.points.parquet;

import io.geosieve.data.Batch;
import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.format.points.field.Angles;
import io.geosieve.format.points.field.FieldDecoder;
import io.geosieve.format.points.field.Hemispheres;
import io.geosieve.format.points.field.NumberPair;
import io.geosieve.format.points.field.Numbers;
import io.geosieve.format.points.field.SplitTime;
import io.geosieve.format.points.field.Times;
import io.geosieve.format.points.field.WkbPoint;
import io.geosieve.format.points.field.WktPoint;
import io.geosieve.format.points.row.Columns;
import io.geosieve.format.points.row.Fault;
import io.geosieve.format.points.row.FaultLog;
import io.geosieve.format.points.row.Findings;
import io.geosieve.format.points.row.Placer;
import io.geosieve.format.points.row.RecordLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the blocks of a Parquet file into batches. A row's offset is its number, from 0. */
public final class RowBlockReader implements PointReader, FaultLog.Records {
    private final RecordLayout layout;
    private final Columns columns;
    private final FaultLog log;
    private final Placer placer;
    private final Times times;
    private final double[] xyz = new double[3];
    private final Vector[] vectors;
    private final List<FieldDecoder> decoders;
    private RowBlock block = new RowBlock(0, 0, 0, 0, Map.of());

    public RowBlockReader(RecordLayout layout, Findings.Sink sink) {
        this.layout = layout;
        columns = layout.columns();
        log = new FaultLog(sink);
        placer = new Placer(layout);
        times = new Times(layout.times());
        vectors = new Vector[columns.names().size()];
        decoders = layout.fields().stream()
                .map(style -> new FieldDecoder(style, false))
                .toList();
    }

    @Override
    public void readAll(Block rows, Batch batch) {
        frame(rows, batch);
        readPositions(batch);
        readValues(batch);
    }

    @Override
    public void frame(Block rows, Batch batch) {
        block = (RowBlock) rows;
        block.vectors().forEach((column, vector) -> vectors[column] = vector);
        log.clear();
        batch.reserve(block.rows());
        for (int row = 0; row < block.rows(); row++) {
            batch.offset()[row] = block.firstRow() + row;
        }
        batch.setSize(block.rows());
        batch.setOffered(block.rows());
    }

    @Override
    public void readPositions(Batch batch) {
        int kept = 0;
        for (int i = 0; i < batch.size(); i++) {
            long offset = batch.offset()[i];
            Fault fault = position((int) linesBefore(offset), batch, kept);
            log.addRemarks(fault, placer.takeWrap(), placer.wasSkipped(), offset);
            if (fault == null) {
                batch.offset()[kept++] = offset;
            } else {
                log.add(fault, offset);
            }
        }
        batch.setSize(kept);
    }

    private @Nullable Fault position(int row, Batch batch, int into) {
        Fault fault = null;
        if (columns.lon() != Columns.NONE) {
            fault = placer.place(coordinate(columns.lon(), row), coordinate(columns.lat(), row), batch, into);
        } else if (columns.point() != Columns.NONE) {
            fault = point(row, batch, into);
        }
        if (fault == null && columns.time() != Columns.NONE) {
            Vector time = vectors[columns.time()];
            fault = placer.time(
                    columns.clock().isEmpty()
                            ? time.time(row, times)
                            : times.parse(SplitTime.join(
                                    time.text(row),
                                    columns.clock().stream()
                                            .map(part -> vectors[part].text(row))
                                            .toList())),
                    times,
                    Times.MISSING,
                    block.firstRow() + row,
                    batch,
                    into);
        }
        if (fault == null && columns.altitude() != Columns.NONE) {
            fault = Placer.altitude(
                    columns.altitude() == columns.point() ? xyz[2] : number(columns.altitude(), row), batch, into);
        }
        return fault;
    }

    private double number(int column, int row) {
        return vectors[column].number(row, layout.numbers().get(column));
    }

    private double coordinate(int column, int row) {
        double number = number(column, row);
        boolean longitude = column == columns.lon();
        if (number == Numbers.UNREADABLE && layout.projection() == null) {
            number = Angles.parse(vectors[column].text(row), longitude);
        }
        int side = longitude ? columns.lonSide() : columns.latSide();
        return side == Columns.NONE ? number : Hemispheres.apply(number, vectors[side].text(row), longitude);
    }

    private @Nullable Fault point(int row, Batch batch, int into) {
        if (!(vectors[columns.point()] instanceof Vector.Texts texts)) {
            return Fault.BAD_COORDINATE;
        }
        byte[] bytes = texts.values()[row];
        boolean converted = layout.projection() != null;
        boolean parsed = columns.lonPart() == Columns.NONE
                ? WkbPoint.parse(bytes, converted, xyz) || WktPoint.parse(bytes, 0, bytes.length, converted, xyz)
                : NumberPair.parse(texts.text(row), columns.lonPart(), xyz);
        if (parsed) {
            return placer.place(xyz[0], xyz[1], batch, into);
        }
        return bytes.length == 0 ? Fault.MISSING_COORDINATE : Fault.BAD_COORDINATE;
    }

    @Override
    public void readValues(Batch batch) {
        for (int i = 0; i < batch.size(); i++) {
            boolean unreadable = false;
            for (int value = 0; value < columns.values().size(); value++) {
                double number = number(columns.values().get(value), (int) linesBefore(batch.offset()[i]));
                unreadable |= number == Numbers.UNREADABLE;
                batch.values(value)[i] = layout.valid(number);
            }
            if (unreadable) {
                log.add(Fault.UNREADABLE_VALUE, batch.offset()[i]);
            }
            boolean readable = true;
            for (int field = 0; field < decoders.size(); field++) {
                readable &= vectors[columns.fields().get(field)].decode(
                        (int) linesBefore(batch.offset()[i]), decoders.get(field), batch.field(field), i);
            }
            if (!readable) {
                log.add(Fault.UNREADABLE_FIELD, batch.offset()[i]);
            }
        }
        layout.notAvailable().clear(columns, batch, row -> false);
    }

    @Override
    public void rejectWithoutEntity(long offset) {
        log.add(Fault.MISSING_ENTITY, offset);
    }

    @Override
    public void finish() {
        log.report(block, block.rows(), this);
    }

    @Override
    public long linesBefore(long offset) {
        return offset - block.firstRow();
    }

    @Override
    public String text(long offset) {
        return Arrays.stream(columns.used())
                .mapToObj(column -> columns.names().get(column) + "=" + vectors[column].text((int) linesBefore(offset)))
                .collect(Collectors.joining(", "));
    }
}
