package io.geosieve.bench;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connector.TextSource;
import io.geosieve.data.TimeUse;
import io.geosieve.format.PointSource;
import io.geosieve.format.points.EntityNames;
import io.geosieve.format.points.FixColumns;
import io.geosieve.format.points.PointFiles;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.format.points.Rejects;
import io.geosieve.operator.Tally;
import io.geosieve.operator.track.TrackCall;
import io.geosieve.plan.Plan;
import io.geosieve.plan.TableFunction;
import io.geosieve.runtime.Input;
import io.geosieve.runtime.Profile;
import io.geosieve.runtime.StoredContent;
import io.geosieve.runtime.jet.OneTimeQuery;
import io.geosieve.sql.CommandQuery;
import io.geosieve.sql.LayerDefinition;
import io.geosieve.sql.StreamDefinition;
import io.geosieve.track.TrackNode;
import io.geosieve.track.TrackPlan;
import io.geosieve.track.TrackSetting;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The query of {@code geosieve tracks} for the synopses of one file. */
final class SynopsisQuery {
    private final Path file;
    private final Plan plan;

    SynopsisQuery(Path file, Map<TrackSetting, String> settings, @Nullable LayerDefinition layer) {
        this.file = file;
        ReadOptions given = ReadOptions.builder()
                .needsTime(true)
                .timeUse(TimeUse.MOMENT)
                .needsAltitude(layer != null && layer.hasLevels())
                .build();
        FixColumns columns = FixColumns.of(file, given);
        Map<String, String> options = new HashMap<>();
        settings.forEach((setting, value) -> options.put(setting.option(), value));
        plan = CommandQuery.tracks(
                true,
                options,
                null,
                false,
                StreamDefinition.ofCommand(null, given, columns.entity(null, EntityNames.USUAL), columns),
                layer);
    }

    TrackPlan tracks() {
        TableFunction function =
                plan.root().flow(TableFunction.class).findFirst().orElseThrow();
        return ((TrackCall) function.call()).plan();
    }

    ReadOptions reading() {
        return ((TextSource) plan.branches().get(0).scan().source()).read();
    }

    PointSource open() {
        return PointFiles.open(
                List.of(file), InputStream.nullInputStream(), reading(), new Rejects(false, null), Benchmarks::warn);
    }

    /** Hands over the nodes on one thread, entity by entity. */
    Tally run(HazelcastInstance member, StoredContent layers, Consumer<TrackNode> nodes) {
        try (PointSource source = open()) {
            return new OneTimeQuery(member, scan -> new Input.OfSplits(source), Profile.NONE, running -> {})
                    .run(plan, layers, (columns, rows) -> {
                        for (int row = 0; row < rows; row++) {
                            nodes.accept((TrackNode) columns[0].object(row));
                        }
                    })
                    .tally();
        }
    }
}
