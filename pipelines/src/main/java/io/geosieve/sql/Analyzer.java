package io.geosieve.sql;

import io.geosieve.connector.FileScanSource;
import io.geosieve.connector.HistoryScanSource;
import io.geosieve.connector.LiveSource;
import io.geosieve.connector.LogScanSource;
import io.geosieve.connector.history.HistoryPlan;
import io.geosieve.connector.history.HistorySearch;
import io.geosieve.connector.stream.StreamSource;
import io.geosieve.data.Column;
import io.geosieve.data.Field;
import io.geosieve.data.ValueType;
import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.plan.Scan;
import io.geosieve.plan.ScanSource;
import io.geosieve.plan.Stored;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a query, or any other source of rows, into a {@link Relation}. It knows the WITH queries around that part of the text. */
final class Analyzer {
    /** The column by which UPDATE and DELETE tell the rows of a table, a layer or a stream. No user calls a column so. */
    static final String ROW_NUMBER = "\0row";

    private final Analysis analysis;
    private final Map<String, Function<Place, Relation>> withs;
    private final boolean inSubquery;

    Analyzer(Analysis analysis) {
        this(analysis, Map.of(), false);
    }

    private Analyzer(Analysis analysis, Map<String, Function<Place, Relation>> withs, boolean inSubquery) {
        this.analysis = analysis;
        this.withs = withs;
        this.inSubquery = inSubquery;
    }

    Analysis analysis() {
        return analysis;
    }

    /** For a query that stands in an expression. */
    Analyzer forSubquery() {
        return new Analyzer(analysis, withs, true);
    }

    boolean isInSubquery() {
        return inSubquery;
    }

    /** Its columns are {@link ListedColumns}. The {@code outermost} SELECT of a statement says in a note how its rows came about. */
    Relation query(Query query, boolean outermost) {
        if (query instanceof Query.With with) {
            Map<String, Function<Place, Relation>> more = new HashMap<>(withs);
            more.put(with.name(), at -> renamed(query(with.named(), false), with.columns(), at));
            return new Analyzer(analysis, more, inSubquery).query(with.body(), outermost);
        } else if (query instanceof Query.Select select) {
            return SelectAnalyzer.analyze(select, outermost, this);
        } else if (outermost) {
            return query(Query.Select.over(query, false, List.of(), null, Clauses.NONE), true);
        }
        return query instanceof Query.Union union ? Unions.of(union, this) : Unions.of((Query.Values) query, this);
    }

    Relation relation(From written) {
        return renamed(source(written.source(), written.at()), written.columns(), written.at());
    }

    Relation source(From.Source source, Place at) {
        if (source instanceof Query query) {
            return query(query, false);
        } else if (source instanceof From.Call call) {
            return TableFunctions.call(call, at, this);
        }
        String name = ((From.Named) source).name();
        Function<Place, Relation> with = withs.get(name);
        if (with != null) {
            return with.apply(at);
        }
        Definition definition = analysis.schema()
                .find(name)
                .orElseThrow(() -> at.error("there is no stream, layer, table or view " + Excerpt.of(name) + "."
                        + Nearest.hint(
                                name,
                                Stream.concat(withs.keySet().stream(), analysis.schema().names().stream())
                                        .toList())));
        if (definition instanceof ViewDefinition view) {
            return view(view, at);
        } else if (definition instanceof QueryDefinition query) {
            return query.over(scan(query.stream(), analysis.newRelation(query.stream(), at)), this, at);
        }
        int relation = analysis.newRelation(definition, at);
        return definition instanceof StreamDefinition stream ? stream(stream, relation) : stored(definition, relation);
    }

    /** The query of a view, which sees no WITH of its reader. */
    Relation expand(ViewDefinition view, Place at) {
        return renamed(new Analyzer(analysis).query(view.select().query(), false), view.columnNames(), at);
    }

    private Relation view(ViewDefinition view, Place at) {
        try {
            return expand(view, at);
        } catch (UsageException e) {
            throw at.error("in the view " + view.name() + ", at " + e.getMessage());
        }
    }

    private Relation stream(StreamDefinition stream, int relation) {
        StreamColumns columns = analysis.columnsOf(stream, relation);
        return new Relation(scan(stream, relation), columns, columns.roles());
    }

    private Scan scan(StreamDefinition stream, int relation) {
        StreamSource source = stream.source();
        HistoryPlan history = stream.history();
        ScanSource read;
        if (source == null) {
            read = new FileScanSource(
                    stream.file() == null ? null : stream.file().toString(), stream.options(), null);
        } else if (history != null && analysis.reading() != Analysis.Reading.LIVE) {
            read = new HistoryScanSource(
                    history,
                    source,
                    stream.options(),
                    HistorySearch.of(history, List.of(), null, List.of()),
                    List.of(),
                    null);
        } else if (stream.isPushed() && analysis.reading() == Analysis.Reading.KEPT) {
            read = new LogScanSource(source, stream.options(), List.of());
        } else {
            read = new LiveSource(source, stream.options(), null);
        }
        return new Scan(relation, stream.name(), read, List.of());
    }

    private Relation stored(Definition definition, int relation) {
        LayerDefinition layer = definition instanceof LayerDefinition given ? given : null;
        List<String> names = definition.fields().stream().map(Field::name).toList();
        List<Expr> values = definition.fields().stream()
                .<Expr>map(field -> new Expr.Input(
                        relation, layer == null ? Source.FIELD : Source.PROPERTY, field.name(), 0, field.type()))
                .toList();
        Expr number = Expr.Input.of(relation, Source.ROW_NUMBER, ValueType.INTEGER);
        if (layer == null) {
            ListedColumns columns = new ListedColumns(names, values, Map.of(ROW_NUMBER, number), Optional.empty());
            return new Relation(
                    new Stored(relation, Stored.Kind.TABLE, definition.name(), List.of()),
                    columns,
                    rolesByName(columns, Map.of(), true));
        }
        Expr id = Expr.Input.of(relation, Source.REGION_ID, ValueType.TEXT);
        Expr shape = Expr.Input.of(relation, Source.GEOMETRY, ValueType.GEOMETRY);
        // GeoJSON and KML keep a feature's id outside its properties.
        ListedColumns columns = new ListedColumns(
                names, values, Map.of("id", id, "geometry", shape, ROW_NUMBER, number), Optional.empty());
        Stream.concat(
                        Stream.of(id),
                        Stream.ofNullable(layer.idProperty()).flatMap(name -> columns.called(name).stream()))
                .forEach(column -> analysis.label(column, new Analysis.Label(Column.Type.REGION, layer.name())));
        return new Relation(
                new Stored(relation, Stored.Kind.LAYER, layer.name(), List.of()),
                columns,
                Map.of(Role.GEOMETRY, shape, Role.REGION_ID, id));
    }

    Map<Role, Expr> rolesByName(ListedColumns columns, Map<Role, Expr> inherited, boolean ends) {
        return rolesByName(columns, inherited, ends, false);
    }

    /**
     * The inherited roles, with those that a column takes by its name. Windows on an endless relation need the time that its
     * rows come by, so there another time cannot be the clock.
     *
     * @param picked whether the columns were chosen one by one, with no star
     */
    Map<Role, Expr> rolesByName(ListedColumns columns, Map<Role, Expr> inherited, boolean ends, boolean picked) {
        Map<Role, Expr> roles = new EnumMap<>(Role.class);
        roles.putAll(inherited);
        Typing typing = new Typing(analysis.zone());
        Map<Role, ValueType> types = Map.of(
                Role.TIME,
                ValueType.TIME,
                Role.LON,
                ValueType.NUMBER,
                Role.LAT,
                ValueType.NUMBER,
                Role.GEOMETRY,
                ValueType.GEOMETRY);
        // A column that has a role's name and cannot play it must not be passed over for one that is not shown.
        types.keySet().stream()
                .filter(role -> !columns.called(role.name()).isEmpty())
                .forEach(roles::remove);
        types.forEach((role, type) -> columns.called(role.name()).stream()
                .filter(column -> column.type() == type
                        || (type == ValueType.NUMBER && column.type().isNumeric())
                        || (column.type() == ValueType.ANY && role != Role.GEOMETRY))
                .forEach(column -> roles.put(role, typing.as(column, type, Place.NOWHERE))));
        keepOnePosition(roles, columns, inherited, picked);
        if (inherited.get(Role.ENTITY) instanceof Expr.Input entity) {
            columns.called(entity.name()).forEach(column -> roles.put(Role.ENTITY, column));
        }
        columns.called("entity").forEach(column -> roles.put(Role.ENTITY, column));
        Expr time = roles.get(Role.TIME);
        if (time == null && inherited.containsKey(Role.TIME)) {
            roles.remove(Role.CLOCK);
        } else if (time != null && !time.equals(inherited.get(Role.TIME))) {
            roles.put(Role.CLOCK, time);
            if (!ends
                    && !Stream.of(Role.CLOCK, Role.WINDOW_START)
                            .map(inherited::get)
                            .toList()
                            .contains(time)) {
                roles.remove(Role.CLOCK);
            }
        }
        return roles;
    }

    /**
     * The parts of the input's position that no column is named for are left behind, if the columns were picked without it or
     * name a position of their own. Else a join would take those parts in place of the columns that are shown.
     */
    private static void keepOnePosition(
            Map<Role, Expr> roles, ListedColumns columns, Map<Role, Expr> inherited, boolean picked) {
        List<Role> parts = List.of(Role.LON, Role.LAT, Role.GEOMETRY);
        List<Role> listed = parts.stream()
                .filter(role -> !columns.called(role.name()).isEmpty())
                .toList();
        if ((picked
                        && parts.stream()
                                .flatMap(role -> Stream.ofNullable(inherited.get(role)))
                                .noneMatch(columns.values()::contains))
                || listed.containsAll(List.of(Role.LON, Role.LAT))
                || listed.stream().anyMatch(role -> !Objects.equals(roles.get(role), inherited.get(role)))) {
            parts.stream().filter(role -> !listed.contains(role)).forEach(roles::remove);
        }
        if (roles.get(Role.GEOMETRY) instanceof Expr.Call point && point.is("ST_POINT")) {
            roles.putIfAbsent(Role.LON, point.arguments().get(0));
            roles.putIfAbsent(Role.LAT, point.arguments().get(1));
        }
    }

    private Relation renamed(Relation relation, List<String> names, Place at) {
        if (names.isEmpty()) {
            return relation;
        }
        List<String> all = new ArrayList<>(relation.columns().names());
        if (names.size() > all.size()) {
            throw at.error("there are " + names.size() + " names for " + all.size() + " columns");
        }
        List<Expr> values =
                all.stream().map(name -> relation.columns().called(name).get(0)).toList();
        IntStream.range(0, names.size()).forEach(i -> all.set(i, names.get(i)));
        Set<String> taken = new HashSet<>();
        all.stream()
                .filter(name -> !taken.add(SelectList.fold(name)))
                .findFirst()
                .ifPresent(name -> {
                    throw SelectList.clash(name, at);
                });
        ListedColumns columns =
                new ListedColumns(all, values, Map.of(), relation.columns().origin());
        return new Relation(
                relation.node(),
                columns,
                rolesByName(columns, relation.roles(), relation.node().ends()),
                relation.windows(),
                relation.keys());
    }
}
