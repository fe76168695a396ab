package io.geosieve.sql;

import io.geosieve.connector.StreamPlan;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.history.Lookback;
import io.geosieve.connector.stream.PushSettings;
import io.geosieve.connector.stream.QuerySource;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.Column;
import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.format.points.Header;
import io.geosieve.format.points.ReadOptions;
import io.geosieve.plan.Assignment;
import io.geosieve.plan.Project;
import io.geosieve.plan.Scan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A named query as a relation. Its final rows are the records of a stream, so they are read, and kept as a history, as any
 * stream's are.
 *
 * @param layer the layer whose regions its rows are about, if any
 */
public record QueryDefinition(
        StreamDefinition stream,
        List<Column> columns,
        QueryTraits traits,
        @Nullable String layer) implements Definition {
    /** The tag is that of the query's rows in a shared plan; else 0. */
    public static QueryDefinition of(String name, Planned planned, long tag) {
        QueryTraits traits = planned.traits();
        List<Column> columns = planned.plan().columns();
        List<Column> keys = new ArrayList<>(columns);
        Integer clock = traits.roles.get(Role.CLOCK);
        if (clock != null) {
            keys.set(clock, new Column(QuerySource.TIME, Column.Type.TIME));
        }
        List<Field> fields =
                new ArrayList<>(keys.stream().map(QueryDefinition::field).toList());
        if (clock == null) {
            fields.add(new Field(QuerySource.TIME, ValueType.TIME));
        }
        ReadOptions read = ReadOptions.builder()
                .columns(fields.stream().map(Field::name).toList())
                .time(QuerySource.TIME)
                .needsTime(true)
                .needsPosition(false)
                .guessesPosition(false)
                .zone(planned.plan().zone())
                .build();
        StreamSource source =
                source(planned, new QuerySource(planned.plan().id(), tag, List.copyOf(keys), clock != null));
        Function<@Nullable HistoryPlan, StreamDefinition> stream = history -> new StreamDefinition(
                name,
                source,
                null,
                read,
                entity(traits, fields),
                List.copyOf(fields),
                new Header(read.columns()),
                history,
                Retention.length(traits.options));
        return new QueryDefinition(
                stream.apply(Retention.of(stream.apply(null), source, traits.options)),
                columns,
                traits,
                planned.layer());
    }

    @Override
    public String name() {
        return stream.name();
    }

    @Override
    public List<Field> fields() {
        return columns.stream()
                .map(column -> new Field(column.name(), Types.valueType(column.type())))
                .toList();
    }

    /** Gives the records of a scan of its stream the query's own columns and roles again. */
    Relation over(Scan scan, Analyzer analyzer, Place at) {
        Analysis analysis = analyzer.analysis();
        Typing typing = new Typing(analysis.zone());
        Expr time = scan.column(Source.TIME, ValueType.TIME);
        int converted = analysis.newRelation(at);
        List<Assignment> conversions = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (Column column : columns) {
            Field field = stream.declared().get(values.size());
            ValueType type = Types.valueType(column.type());
            Expr value = field.name().equals(QuerySource.TIME)
                    ? time
                    : new Expr.Input(scan.relation(), Source.FIELD, field.name(), 0, field.type());
            if (field.type() != type) {
                conversions.add(Assignment.of(converted, conversions.size(), column.name(), typing.cast(value, type)));
                value = conversions.get(conversions.size() - 1).column();
            } else if (column.type() == Column.Type.REGION || column.type() == Column.Type.GEOHASH) {
                analysis.label(
                        value, new Analysis.Label(column.type(), column.type() == Column.Type.REGION ? layer : null));
            }
            values.add(value);
        }
        Map<Role, Expr> roles = new EnumMap<>(Role.class);
        traits.roles.forEach((role, column) -> roles.put(role, values.get(column)));
        boolean timed = roles.containsKey(Role.CLOCK);
        if (timed) {
            roles.putIfAbsent(Role.TIME, time);
        }
        ListedColumns listed = new ListedColumns(
                columns.stream().map(Column::name).toList(),
                List.copyOf(values),
                timed ? Map.of("time", time) : Map.of(),
                Optional.empty());
        Optional.ofNullable(stream.entity())
                .flatMap(entity -> listed.called(entity).stream().findFirst())
                .ifPresent(entity -> roles.put(Role.ENTITY, entity));
        return new Relation(
                conversions.isEmpty() ? scan : new Project(converted, scan, List.copyOf(conversions)),
                listed,
                analyzer.rolesByName(listed, roles, scan.ends()),
                timed ? traits.windows : null,
                List.of());
    }

    /** An interval and a geometry travel as texts. */
    private static Field field(Column column) {
        ValueType type = Types.valueType(column.type());
        return new Field(column.name(), type.isReadable() ? type : ValueType.TEXT);
    }

    /** A reader begins with new rows, unless the query itself began in the past. */
    private static StreamSource source(Planned planned, QuerySource rows) {
        StreamPlan plan = planned.streamPlan();
        boolean fromNow = plan.streams().stream().allMatch(stream -> stream.start() == StreamSource.LATEST)
                && Optional.ofNullable(plan.lookback()).map(Lookback::since).isEmpty();
        return new StreamSource(
                rows.plan() + "/" + rows.tag(),
                null,
                StreamSource.Format.JSON,
                Duration.ZERO,
                plan.streams().get(0).idle(),
                fromNow ? StreamSource.LATEST : StreamSource.EARLIEST,
                PushSettings.USUAL,
                rows);
    }

    private static @Nullable String entity(QueryTraits traits, List<Field> fields) {
        Integer column = traits.roles.get(Role.ENTITY);
        String named = traits.options.text("entity");
        return named != null || column == null ? named : fields.get(column).name();
    }
}
