package io.geosieve.track;

import io.geosieve.expr.Evaluator;
import io.geosieve.expr.Expr;
import io.geosieve.model.Fixes;
import io.geosieve.read.Batch;
import io.geosieve.read.Block;
import io.geosieve.read.Field;
import io.geosieve.read.PointReader;
import io.geosieve.read.Series;
import io.geosieve.read.ValueType;
import io.geosieve.read.points.field.FieldDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Reads blocks of records, and deals their fixes out to lanes by entity. For one thread. */
public final class FixReader {
    private final PointReader reader;
    private final Batch batch;
    private final List<Field> fields;
    private final boolean levels;
    private final boolean untypedIds;
    private final EntityIds entityIds;
    private final @Nullable Series altitudes;
    private final Series[] others;
    private final @Nullable Evaluator filter;
    private final int lanes;
    private final ToIntFunction<String> laneOf;
    private final Packer packer = new Packer();
    private String[] entities = new String[0];
    private int[] laneOfRow = new int[0];
    private int[] rows = new int[0];
    private long filtered;
    private long identified;
    private long unidentified;

    /** The reader has the options of {@link TrackPlan#reading}. */
    public FixReader(TrackPlan plan, PointReader reader, int lanes, ToIntFunction<String> laneOf) {
        this.reader = reader;
        this.lanes = lanes;
        this.laneOf = laneOf;
        fields = plan.fields();
        batch = new Batch(0, fields.size());
        levels = plan.levels();
        entityIds = new EntityIds(plan);
        untypedIds = plan.entity().type() == ValueType.ANY;
        altitudes = plan.altitude() == null ? null : batch.field(fields.indexOf(plan.altitude()));
        others = plan.others().stream()
                .map(other -> batch.field(fields.indexOf(other)))
                .toArray(Series[]::new);
        filter = plan.filter() == null ? null : Evaluator.of(plan.filter(), this::input, plan.zone());
    }

    /** Spreads entities evenly over so many shares. Saved state depends on it. */
    public static int share(String entity, int shares) {
        return (int) ((((entity.hashCode() * 0x9E3779B97F4A7C15L) >>> 32) * shares) >>> 32);
    }

    /** How many records the last block held. */
    public int offered() {
        return batch.offered();
    }

    /** How many records have failed the filter so far. */
    public long filtered() {
        return filtered;
    }

    /** How many records so far have had an id, whether or not they passed the filter. */
    public long identified() {
        return identified;
    }

    /** How many have had none. */
    public long unidentified() {
        return unidentified;
    }

    /** The fixes of each lane, in the order of the block. */
    public List<Fixes> read(Block block) {
        reader.readAll(block, batch);
        int[] sizes = deal();
        reader.finish();
        List<Fixes> dealt = new ArrayList<>(lanes);
        int[] next = new int[lanes + 1];
        for (int lane = 1; lane < lanes; lane++) {
            next[lane] = next[lane - 1] + sizes[lane - 1];
        }
        next[lanes] = batch.size() - sizes[lanes];
        for (int row = 0; row < batch.size(); row++) {
            rows[next[laneOfRow[row]]++] = row;
        }
        for (int lane = 0; lane < lanes; lane++) {
            dealt.add(gather(next[lane] - sizes[lane], sizes[lane]));
        }
        return dealt;
    }

    /** Counts the rows of each lane. Those that go nowhere are in one more. */
    private int[] deal() {
        if (rows.length < batch.size()) {
            rows = new int[batch.capacity()];
            laneOfRow = new int[rows.length];
            entities = new String[rows.length];
        }
        Series passes = filter == null ? null : filter.evaluate(batch.size());
        Series ids = batch.field(0);
        int[] sizes = new int[lanes + 1];
        for (int row = 0; row < batch.size(); row++) {
            int lane = lanes;
            boolean missing =
                    ids.isNull(row) || (untypedIds && ids.isText(row) && FieldDecoder.meansNull(ids.text(row)));
            identified += missing ? 0 : 1;
            unidentified += missing ? 1 : 0;
            if (passes != null && !passes.isTrue(row)) {
                filtered++;
            } else if (missing) {
                reader.rejectWithoutEntity(batch.offset()[row]);
            } else {
                entities[row] = entityIds.of(ids, row);
                lane = laneOf.applyAsInt(entities[row]);
            }
            laneOfRow[row] = lane;
            sizes[lane]++;
        }
        return sizes;
    }

    private Fixes gather(int from, int size) {
        String[] ids = new String[size];
        long[] time = new long[size];
        double[] lon = new double[size];
        double[] lat = new double[size];
        double[] altitude = new double[size];
        int[] ends = new int[size];
        for (int i = 0; i < size; i++) {
            int row = rows[from + i];
            ids[i] = entities[row];
            time[i] = batch.time()[row];
            lon[i] = batch.lon()[row];
            lat[i] = batch.lat()[row];
            altitude[i] = levels ? batch.altitude()[row] : altitudes == null ? Double.NaN : altitudes.number(row);
            Others.begin(batch.field(0), row, packer);
            for (Series other : others) {
                Others.write(other, row, packer);
            }
            ends[i] = packer.size();
        }
        return new Fixes(ids, time, lon, lat, altitude, packer.take(), ends);
    }

    private Evaluator input(Expr.Input input) {
        if (input.source() == io.geosieve.expr.Source.FIELD) {
            Series column = batch.field(fields.indexOf(input.field()));
            return count -> column;
        }
        Series out = new Series();
        return count -> {
            out.reserve(count);
            for (int row = 0; row < count; row++) {
                switch (input.source()) {
                    case LON -> out.setNumber(row, batch.lon()[row]);
                    case LAT -> out.setNumber(row, batch.lat()[row]);
                    case TIME -> out.setTime(row, batch.time()[row]);
                    default -> throw new IllegalArgumentException("a fix has no " + input);
                }
            }
            return out;
        };
    }
}
