package io.geosieve.format.points;

import io.geosieve.data.Batch;
import io.geosieve.data.Field;
import io.geosieve.data.Series;
import io.geosieve.data.TimeUse;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.format.Block;
import io.geosieve.format.PointReader;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.row.RepeatedHour;
import io.geosieve.format.points.row.RepeatedHour.Pass;
import java.io.IOException;
import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a run's files once more, in order, to place their repeated local times by {@link RowOrder}. It does so when a reader
 * first meets such a time, so other runs pay nothing, and the answer does not depend on which thread has which block. A
 * pipe cannot be read twice, so its times stay open.
 */
final class RepeatedHourScan {
    /** How far on each side of a change of the clocks the rows must be in order. */
    private static final long REACH_MILLIS = 3 * 3_600_000;

    private final List<Detected> inputs;
    private final Map<ZoneOffsetTransition, List<RowOrder.Row>> rows = new HashMap<>();
    private @Nullable Map<Place, Pass> passes;

    private record Place(int file, long offset) {}

    RepeatedHourScan(List<Detected> inputs) {
        this.inputs = inputs;
    }

    RepeatedHour.Evidence evidence(int file) {
        return (offset, previous, earlier, later) -> passes().get(new Place(file, offset));
    }

    private synchronized Map<Place, Pass> passes() {
        if (passes == null) {
            rows.clear();
            for (int file = 0; file < inputs.size(); file++) {
                if (!inputs.get(file).origin().isPipe()) {
                    scan(file);
                }
            }
            Map<Place, Pass> found = new HashMap<>();
            for (List<RowOrder.Row> near : rows.values()) {
                @Nullable Pass[] proven = RowOrder.passes(near);
                for (int i = 0; i < proven.length; i++) {
                    RowOrder.Row row = near.get(i);
                    if (proven[i] != null && row.earlier() != row.later()) {
                        found.put(new Place(row.file(), row.offset()), proven[i]);
                    }
                }
            }
            rows.clear();
            passes = found;
        }
        return passes;
    }

    private void scan(int file) {
        Detected input = inputs.get(file);
        ReadOptions given = input.conventions().options();
        List<Field> entity = entity(input, given);
        ReadOptions options = given.toBuilder()
                .values(List.of())
                .fields(entity)
                .needsAltitude(false)
                .timeUse(new TimeUse(given.timeUse().needsClock(), false))
                .repeatedHour(null)
                .build();
        PointFile again;
        try {
            again = new Detector(options, warning -> {})
                    .detect(input.origin())
                    .orElseThrow(() -> new IOException("it was emptied while it was read"))
                    .settle(Detected.orders(inputs), RepeatedHour.Evidence.NONE);
        } catch (IOException e) {
            throw Origin.unreadable(input.origin().name(), e);
        }
        Batch batch = new Batch(0, entity.size());
        try (PointSource source = new FileSource(List.of(again), new Rejects(false, null))) {
            PointReader reader = source.newReader();
            for (Optional<Block> block = source.nextBlock(); block.isPresent(); block = source.nextBlock()) {
                reader.readAll(block.get(), batch);
                keep(
                        file,
                        batch,
                        entity.isEmpty() ? null : batch.field(0),
                        again.layout().times().zone().getRules());
                reader.finish();
            }
        }
    }

    /** Without a column that plainly is the entity, all rows of a file are one series. */
    private static List<Field> entity(Detected input, ReadOptions options) {
        try {
            String name =
                    new FixColumns(input.origin().name(), input.columns()).entity(options.entity(), EntityNames.USUAL);
            return input.columns().names().contains(name) ? List.of(new Field(name, ValueType.TEXT)) : List.of();
        } catch (UsageException e) {
            return List.of();
        }
    }

    private void keep(int file, Batch batch, @Nullable Series entities, ZoneRules rules) {
        for (int row = 0; row < batch.size(); row++) {
            long time = batch.time()[row];
            ZoneOffsetTransition change = rules.nextTransition(Instant.ofEpochMilli(time - REACH_MILLIS));
            long ahead = change == null ? Long.MAX_VALUE : change.toEpochSecond() * 1000 - time;
            if (change != null && change.isOverlap() && ahead <= REACH_MILLIS) {
                long repeated = -change.getDuration().toMillis();
                rows.computeIfAbsent(change, unused -> new ArrayList<>())
                        .add(new RowOrder.Row(
                                file,
                                batch.offset()[row],
                                entities == null || entities.isNull(row) ? "" : entities.text(row),
                                time,
                                ahead > 0 && ahead <= repeated ? time + repeated : time));
            }
        }
    }
}
