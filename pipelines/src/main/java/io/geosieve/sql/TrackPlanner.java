package io.geosieve.sql;

import io.geosieve.read.Field;
import io.geosieve.read.ValueType;
import io.geosieve.read.points.FixColumns;
import io.geosieve.read.points.Header;
import io.geosieve.read.points.ReadOptions;
import io.geosieve.read.points.field.Excerpt;
import io.geosieve.stream.StreamSource;
import io.geosieve.track.Rdf;
import io.geosieve.track.Rules;
import io.geosieve.track.Setting;
import io.geosieve.track.TrackPlan;
import io.geosieve.track.Tracking;
import io.geosieve.write.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a SELECT from SYNOPSIS or EVENTS. To the rest of the query, their rows are the records of a stream. */
final class TrackPlanner {
    private static final List<String> OPTIONS =
            Stream.of(Setting.values()).map(Setting::option).toList();

    private final Query query;
    private final Schema schema;
    private final Query.Relation relation;
    private final Query.Call call;
    private final StreamDefinition stream;
    private final ReadOptions located;

    private TrackPlanner(Query query, Schema schema) {
        this.query = query;
        this.schema = schema;
        relation = query.from().get(0);
        call = Objects.requireNonNull(relation.call());
        stream = find(relation.name(), StreamDefinition.class, "stream");
        located = stream.options().toBuilder()
                .values(List.of())
                .needsPosition(true)
                .needsTime(true)
                .build();
    }

    /**
     * Plans any query.
     *
     * @param into the options of a named query's INTO; null for a query without a name
     * @param planner plans one that reads a stream of the given catalog
     */
    static Planned plan(Query query, Schema schema, @Nullable Options into, Function<Schema, Planned> planner) {
        query.from().stream()
                .skip(1)
                .filter(joined -> joined.call() != null)
                .findAny()
                .ifPresent(joined -> {
                    throw joined.at().error("SYNOPSIS and EVENTS stand first in FROM");
                });
        Rdf rdf = into == null ? null : rdf(into);
        if (query.from().get(0).call() != null) {
            return new TrackPlanner(query, schema).build(into != null, rdf, planner);
        }
        if (into != null && rdf != null) {
            throw into.place("format").error("only SYNOPSIS and EVENTS can be written as RDF");
        }
        return planner.apply(schema);
    }

    /** The steps up to the rows, for EXPLAIN. */
    static List<String> describe(Tracking tracking) {
        TrackPlan plan = tracking.plan();
        Rules rules = plan.rules();
        List<String> steps = new ArrayList<>(List.of(
                "send each fix to the tracker of its " + plan.entity().name() + ", and put them in time order"));
        steps.add(
                rules.noise().kept()
                        ? "keep noise"
                        : rules.profile().isEmpty()
                                ? "drop duplicates and impossible jumps"
                                : "drop noise by the profile " + rules.profile());
        if (rules.synopsis() != null) {
            steps.add("keep a synopsis"
                    + (rules.synopsis().isBounded()
                            ? " within " + rules.synopsis().maxError() + " m"
                            : ""));
        }
        if (plan.layer() != null) {
            steps.add("link to layer " + plan.layer() + (plan.levels() ? " in 3D" : ""));
        }
        if (tracking.rdf() != null) {
            steps.add("write nodes as RDF");
        }
        return steps;
    }

    private static @Nullable Rdf rdf(Options with) {
        with.allowOnly("topic", List.of("format", "base_iri"));
        String format = with.choice("format", "json", "ntriples", "turtle");
        if (format.equals("json")) {
            with.refuse("base_iri", "needs the format ntriples or turtle");
            return null;
        }
        return with.read(
                "base_iri",
                Rdf.DEFAULT_BASE,
                base -> new Rdf(Rdf.Syntax.valueOf(format.toUpperCase(Locale.ROOT)), base));
    }

    private Planned build(boolean named, @Nullable Rdf rdf, Function<Schema, Planned> planner) {
        checkClauses();
        if (stream.source() != null && !named && !query.clauses().has(Clauses.Kind.REALTIME)) {
            throw query.at()
                    .error(call.function() + " is not supported over a stream's history. To follow " + stream.name()
                            + " from now on, add EMIT REALTIME");
        }
        TrackPlan whole = tracks();
        Planned ofRows = planner.apply(with(rowsOf(whole)));
        if (ofRows.read().needsAltitude() && !whole.hasAltitude()) {
            throw relation.at().error("a join with a layer that has levels needs the stream's option altitude");
        }
        List<String> used = Stream.concat(
                        ofRows.plan().fields().stream().map(Field::name), ofRows.read().values().stream())
                .toList();
        TrackPlan tracks = whole.carrying(whole.others().stream()
                .filter(other -> used.contains(TrackPlan.nameOf(other)))
                .toList());
        ReadOptions read = tracks.reading(stream.options());
        columns(read);
        return ofRows.from(stream, read, new Tracking(tracks, ofRows.read().values(), rdf));
    }

    private void checkClauses() {
        Clauses clauses = query.clauses();
        if (clauses.hasBudget()) {
            throw query.at().error("tracks are never sampled, so " + call.function() + " takes no budget");
        }
        clauses.refuse(
                Clauses.Kind.SINCE,
                true,
                "SINCE is not supported with " + call.function() + ". The stream's option start replays a topic");
        if (stream.source() == null) {
            call.options().refuse("expire", "is for Kafka and push streams. In a file nothing expires");
        } else if (relation.window() != null
                || query.distinct()
                || !query.groups().isEmpty()
                || clauses.every() != null
                || query.results().flatMap(Syntax::all).anyMatch(Aggregates::isAggregate)) {
            throw query.at()
                    .error("windows, aggregates and DISTINCT are not supported over " + call.function()
                            + " on an endless stream. Write its rows INTO a topic, and read that as a stream");
        }
    }

    private TrackPlan tracks() {
        Options with = call.options();
        with.allowOnly("call of " + call.function(), OPTIONS);
        boolean synopsis = call.function().equals("SYNOPSIS");
        LayerDefinition layer = call.layer() == null ? null : find(call.layer(), LayerDefinition.class, "layer");
        if (!synopsis && layer == null) {
            throw relation.at().error("EVENTS takes a stream and a layer, as in EVENTS(taxis, zones)");
        }
        Map<Setting, String> given = new EnumMap<>(Setting.class);
        Stream.of(Setting.values())
                .forEach(setting ->
                        Optional.ofNullable(with.text(setting.option())).ifPresent(text -> given.put(setting, text)));
        Rules rules = with.place().check(() -> Rules.of(given, synopsis, layer != null));
        boolean levels = layer != null && layer.hasLevels();
        FixColumns columns = columns(located);
        String entity = relation.at().check(() -> columns.entity(stream.entity(), stream.entityNames()));
        Field altitude = levels
                ? null
                : relation.at()
                        .check(() -> columns.altitude(located.altitude(), rules.watchesAltitude()))
                        .map(name -> new Field(name, ValueType.NUMBER))
                        .orElse(null);
        List<Field> others = synopsis || stream.header().names().isEmpty()
                ? List.of()
                : columns.others(entity).stream()
                        .map(name -> new Field(name, stream.typeOf(name)))
                        .toList();

        return new TrackPlan(
                rules,
                layer == null ? null : layer.name(),
                layer != null && layer.oneRegion(),
                levels,
                new Field(entity, stream.typeOf(entity)),
                altitude,
                others,
                null,
                located.zone());
    }

    /** Throws unless the stream has what the options need. */
    private FixColumns columns(ReadOptions options) {
        StreamSource source = stream.source();
        return relation.at()
                .check(() -> source == null
                        ? FixColumns.of(Objects.requireNonNull(stream.file()), options)
                        : new FixColumns(
                                stream.name(), source.textFormat(options).columns()));
    }

    private StreamDefinition rowsOf(TrackPlan tracks) {
        List<Field> fields = tracks.columns().stream()
                .map(column -> new Field(
                        column.name(),
                        column.type() == Column.Type.REGION
                                ? ValueType.TEXT
                                : ValueType.valueOf(column.type().name())))
                .toList();
        ReadOptions options =
                ReadOptions.builder().time("time").zone(located.zone()).build();
        return new StreamDefinition(
                stream.name(),
                stream.source(),
                null,
                options,
                "entity",
                fields,
                new Header(fields.stream().map(Field::name).toList()),
                null);
    }

    private Schema with(StreamDefinition rows) {
        return new Schema() {
            @Override
            public Optional<Definition> find(String name) {
                return name.equals(relation.name()) ? Optional.of(rows) : schema.find(name);
            }

            @Override
            public Collection<String> names() {
                return schema.names();
            }
        };
    }

    private <D extends Definition> D find(String name, Class<D> kind, String noun) {
        return schema.find(name)
                .filter(kind::isInstance)
                .map(kind::cast)
                .orElseThrow(() -> relation.at()
                        .error(call.function() + " takes a stream, then a layer, and there is no " + noun + " "
                                + Excerpt.of(name) + "." + Nearest.hint(name, schema.names())));
    }
}
