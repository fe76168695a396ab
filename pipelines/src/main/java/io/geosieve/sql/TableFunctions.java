package io.geosieve.sql;

import static java.util.Objects.requireNonNull;

import io.geosieve.connector.LiveSource;
import io.geosieve.data.Column;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.expr.ExprText;
import io.geosieve.expr.Source;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.operator.track.TrackFunction;
import io.geosieve.plan.Scan;
import io.geosieve.plan.TableFunction;
import io.geosieve.plan.TableFunctionBinder;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The registry of table functions, and the analysis of a call. */
final class TableFunctions {
    private static final Map<String, TableFunctionBinder> BY_NAME =
            new TreeMap<>(Map.of("EVENTS", new TrackFunction(false), "SYNOPSIS", new TrackFunction(true)));

    private TableFunctions() {}

    static Relation call(From.Call call, Place at, Analyzer analyzer) {
        TableFunctionBinder binder = BY_NAME.get(call.function());
        if (binder == null) {
            String name = call.function().toLowerCase(Locale.ROOT);
            throw at.error(
                    "there is no table function " + Excerpt.of(name) + "." + Nearest.hint(name, BY_NAME.keySet()));
        }
        if (call.arguments().isEmpty() || call.arguments().size() > 2) {
            throw at.error(
                    call.function()
                            + " takes a stream, a layer and options, as in EVENTS(taxis, zones, dwell = '5m') or SYNOPSIS(taxis, profile = 'road')");
        }
        call.options().allowOnly("call of " + call.function(), binder.options());
        return call(call, analyzer.source(call.arguments().get(0), at), at, analyzer);
    }

    /** The same on an input that has been analyzed, in place of the first argument. */
    static Relation call(From.Call call, Relation input, Place at, Analyzer analyzer) {
        Analysis analysis = analyzer.analysis();
        TableFunctionBinder binder = requireNonNull(BY_NAME.get(call.function()));
        if (input.node()
                .flow(Scan.class)
                .anyMatch(scan -> scan.source() instanceof LiveSource live && live.lookback() != null)) {
            throw at.error("SINCE and EARLIER are not supported in the input of " + call.function()
                    + ". The stream's option start replays a topic");
        }
        LayerDefinition layer = call.arguments().size() == 1 ? null : layer(call, at, analysis);
        int relation = analysis.newRelation(at);
        TableFunctionBinder.Bound bound =
                at.check(() -> binder.bind(new Given(call, relation, input, layer, analysis)));
        List<Expr> values = new ArrayList<>();
        for (Column column : bound.columns()) {
            values.add(TableFunctionBinder.Bound.column(relation, column.name(), Types.valueType(column.type())));
            if (column.type() == Column.Type.REGION) {
                analysis.label(
                        values.get(values.size() - 1),
                        new Analysis.Label(column.type(), layer == null ? null : layer.name()));
            }
        }
        ListedColumns columns =
                new ListedColumns(bound.columns().stream().map(Column::name).toList(), List.copyOf(values));
        Map<Role, Expr> roles = analyzer.rolesByName(columns, Map.of(), true);
        columns.called("altitude").stream()
                .filter(column -> column.type() == ValueType.NUMBER)
                .forEach(column -> roles.put(Role.LEVEL, column));
        if (!input.node().ends()) {
            roles.put(Role.CLOCK, Expr.Input.of(relation, Source.TIME, ValueType.TIME));
        }
        return new Relation(new TableFunction(relation, input.node(), bound.call()), columns, roles);
    }

    private static LayerDefinition layer(From.Call call, Place at, Analysis analysis) {
        String name = call.arguments().get(1) instanceof From.Named named ? named.name() : "";
        return analysis.schema()
                .find(name)
                .filter(LayerDefinition.class::isInstance)
                .map(LayerDefinition.class::cast)
                .orElseThrow(() -> at.error(call.function() + " takes a stream, then a layer, and "
                        + (name.isEmpty()
                                ? "that is a stored one. Make it with CREATE LAYER ... AS SELECT"
                                : "there is no layer " + Excerpt.of(name) + "."
                                        + Nearest.hint(name, analysis.schema().names()))));
    }

    private record Given(
            From.Call call,
            int relation,
            Relation input,
            @Nullable LayerDefinition stored,
            Analysis analysis) implements TableFunctionBinder.Arguments {
        @Override
        public boolean ends() {
            return input.node().ends();
        }

        @Override
        public ZoneId zone() {
            return analysis.zone();
        }

        @Override
        public @Nullable String option(String name) {
            return call.options().text(name);
        }

        @Override
        public TableFunctionBinder.@Nullable LayerArgument layer() {
            return stored == null
                    ? null
                    : new TableFunctionBinder.LayerArgument(stored.name(), stored.oneRegion(), stored.hasLevels());
        }

        @Override
        public Expr entity() {
            return input.role(Role.ENTITY)
                    .or(() -> input.columns()
                            .origin()
                            .map(stream -> stream.field(stream.fixColumns()
                                    .entity(null, stream.stream().entityNames()))))
                    .orElseThrow(() -> lacks("entity"));
        }

        @Override
        public Expr time() {
            if (!ends() && input.role(Role.CLOCK).isEmpty()) {
                throw new UsageException(call.function()
                        + " needs the time that its endless input comes by. Select the stream's own time");
            }
            return input.role(Role.TIME).orElseThrow(() -> lacks("time"));
        }

        @Override
        public Expr lon() {
            return input.role(Role.LON).orElseThrow(() -> lacks("lon"));
        }

        @Override
        public Expr lat() {
            return input.role(Role.LAT).orElseThrow(() -> lacks("lat"));
        }

        @Override
        public Expr level() {
            return listedAltitude().or(() -> input.role(Role.LEVEL)).orElseThrow(() -> lacks("altitude"));
        }

        @Override
        public Optional<Expr> altitude(boolean sought) {
            return listedAltitude()
                    .or(() -> input.columns()
                            .origin()
                            .flatMap(stream -> stream.fixColumns()
                                    .altitude(stream.stream().options().altitude(), sought)
                                    .map(name -> stream.field(name).as(ValueType.NUMBER))));
        }

        @Override
        public Map<String, Expr> others() {
            Map<String, Expr> others = new LinkedHashMap<>();
            if (input.columns() instanceof StreamColumns stream) {
                stream.others(ExprText.of(entity())).forEach(name -> others.put(name, stream.field(name)));
            } else {
                List<Expr> roles = List.of(entity(), time(), lon(), lat());
                input.columns()
                        .names()
                        .forEach(name -> input.columns().called(name).stream()
                                .filter(column -> !roles.contains(column)
                                        && column.type() != ValueType.GEOMETRY
                                        && !Set.of("time", "lon", "lat").contains(SelectList.fold(name)))
                                .forEach(column -> others.put(name, column)));
            }
            return others;
        }

        private Optional<Expr> listedAltitude() {
            return input.columns() instanceof ListedColumns listed
                    ? listed.called("altitude").stream()
                            .findFirst()
                            .map(column -> new Typing(zone()).cast(column, ValueType.NUMBER))
                    : Optional.empty();
        }

        private UsageException lacks(String role) {
            return new UsageException(
                    call.function() + " needs an input with an entity, a time, lon and lat, and this has no " + role
                            + ". Select a column AS " + role);
        }
    }
}
