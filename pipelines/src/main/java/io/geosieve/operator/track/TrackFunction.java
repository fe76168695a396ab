package io.geosieve.operator.track;

import io.geosieve.data.Field;
import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import io.geosieve.plan.TableFunctionBinder;
import io.geosieve.track.TrackPlan;
import io.geosieve.track.TrackRules;
import io.geosieve.track.TrackSetting;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Binds SYNOPSIS, or EVENTS. */
public record TrackFunction(boolean synopsis) implements TableFunctionBinder {
    @Override
    public List<String> options() {
        return Stream.of(TrackSetting.values()).map(TrackSetting::option).toList();
    }

    @Override
    public Bound bind(Arguments given) {
        LayerArgument layer = given.layer();
        if (!synopsis && layer == null) {
            throw new UsageException("EVENTS takes a stream and a layer, as in EVENTS(taxis, zones)");
        }
        Map<TrackSetting, String> settings = new EnumMap<>(TrackSetting.class);
        Stream.of(TrackSetting.values())
                .forEach(setting -> Optional.ofNullable(given.option(setting.option()))
                        .ifPresent(text -> settings.put(setting, text)));
        if (given.ends() && settings.containsKey(TrackSetting.EXPIRE)) {
            throw new UsageException("the option expire is for Kafka and push streams. In a file nothing expires");
        }
        TrackRules rules = TrackRules.of(settings, synopsis, layer != null);
        boolean levels = layer != null && layer.hasLevels();
        Expr entity = given.entity();
        Expr altitude =
                levels ? given.level() : given.altitude(rules.watchesAltitude()).orElse(null);
        Map<String, Expr> others = synopsis ? Map.of() : given.others();
        TrackPlan plan = new TrackPlan(
                rules,
                layer == null ? null : layer.name(),
                layer != null && layer.oneRegion(),
                levels,
                field(entity),
                levels || altitude == null ? null : field(altitude),
                others.entrySet().stream()
                        .map(other -> new Field(other.getKey(), other.getValue().type()))
                        .toList(),
                given.zone());
        return new Bound(
                new TrackCall(
                        plan,
                        entity,
                        given.time(),
                        given.lon(),
                        given.lat(),
                        altitude,
                        List.copyOf(others.values()),
                        false),
                plan.columns());
    }

    private static Field field(Expr column) {
        return new Field(ExprText.of(column), column.type());
    }
}
