package io.geosieve.node.session;

import com.hazelcast.core.HazelcastInstance;
import io.geosieve.connector.TextSource;
import io.geosieve.data.Column;
import io.geosieve.error.InputException;
import io.geosieve.error.UsageException;
import io.geosieve.format.points.EntityNames;
import io.geosieve.format.regions.LongEdges;
import io.geosieve.geo.Layer;
import io.geosieve.model.CatalogEntry;
import io.geosieve.model.GridNames;
import io.geosieve.model.Heading;
import io.geosieve.model.Reply;
import io.geosieve.node.catalog.Catalog;
import io.geosieve.node.catalog.ContentsFile;
import io.geosieve.node.catalog.Kind;
import io.geosieve.node.catalog.Uploads;
import io.geosieve.runtime.jet.LayerStore;
import io.geosieve.runtime.jet.TableStore;
import io.geosieve.sql.Contents;
import io.geosieve.sql.Definition;
import io.geosieve.sql.LayerDefinition;
import io.geosieve.sql.Options;
import io.geosieve.sql.Planned;
import io.geosieve.sql.Planner;
import io.geosieve.sql.QueryDefinition;
import io.geosieve.sql.Schema;
import io.geosieve.sql.Sharing;
import io.geosieve.sql.Statement;
import io.geosieve.sql.Statements;
import io.geosieve.sql.StreamDefinition;
import io.geosieve.sql.TableDefinition;
import io.geosieve.sql.ViewDefinition;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** This member's reading of the catalog: each entry's SQL, parsed and planned once. Thread-safe. */
final class CatalogResolver implements Schema {
    private final Catalog catalog;
    private final MemberContext site;

    /** By the whole entry, since one that is altered keeps its id. */
    private final Map<CatalogEntry, Definition> definitions = new ConcurrentHashMap<>();

    /** By the whole entry, since a statement that is tried again keeps its id but gets another plan. */
    private final Map<CatalogEntry, Planned> plans = new ConcurrentHashMap<>();

    /** The queries that were read as relations, by the whole entry too. */
    private final Map<CatalogEntry, QueryDefinition> queries = new ConcurrentHashMap<>();

    /** By the id of the plan, so that a query's plan is found without a look into the grid. */
    private final Map<String, CatalogEntry> sharedPlans = new ConcurrentHashMap<>();

    /** A definition, and what puts its data into the grid. */
    record Reading(Definition definition, Consumer<HazelcastInstance> publish) {}

    CatalogResolver(Catalog catalog, MemberContext site) {
        this.catalog = catalog;
        this.site = site;
    }

    @Override
    public Optional<Definition> find(String name) {
        while (true) {
            Optional<CatalogEntry> found = catalog.find(name);
            try {
                return found.filter(entry -> !Catalog.isUnnamed(entry.name()) && !GridNames.isShared(entry.name()))
                        .map(entry -> Kind.of(entry) == Kind.QUERY ? query(entry) : definition(entry));
            } catch (InputException e) {
                // An entry that is replaced meanwhile loses its file.
                if (catalog.find(name).equals(found)) {
                    throw e;
                }
            }
        }
    }

    @Override
    public Collection<String> names() {
        return catalog.all().stream()
                .filter(entry -> Kind.of(entry) != Kind.QUERY)
                .map(CatalogEntry::name)
                .toList();
    }

    /** The catalog as it would be with this definition in it. */
    Schema with(Definition replacement) {
        return new Schema() {
            @Override
            public Optional<Definition> find(String name) {
                return name.equalsIgnoreCase(replacement.name())
                        ? Optional.of(replacement)
                        : CatalogResolver.this.find(name);
            }

            @Override
            public Collection<String> names() {
                return CatalogResolver.this.names();
            }
        };
    }

    /** For planning many statements at once: it looks each name up only once. Thread-safe. */
    Schema remembering() {
        Map<String, Optional<Definition>> found = new ConcurrentHashMap<>();
        Set<TextSource> checked = ConcurrentHashMap.newKeySet();
        return new Schema() {
            @Override
            public Optional<Definition> find(String name) {
                return found.computeIfAbsent(name, CatalogResolver.this::find);
            }

            @Override
            public Collection<String> names() {
                return CatalogResolver.this.names();
            }

            @Override
            public void check(TextSource source) {
                if (!checked.contains(source)) {
                    source.check();
                    checked.add(source);
                }
            }
        };
    }

    /** Throws, and lists the names that there are, unless the entry is there and of this kind. */
    CatalogEntry require(Kind kind, String name) {
        CatalogEntry entry = catalog.find(name).orElseThrow(() -> missing(kind, name));
        checkKind(entry, kind);
        return entry;
    }

    RefusedException missing(Kind kind, String name) {
        List<String> names = catalog.all(kind).stream()
                .map(catalog::label)
                .filter(label -> !Catalog.isUnnamed(label))
                .toList();
        return new RefusedException(
                Reply.Failure.Kind.GONE,
                "no " + kind.word() + " \"" + name + "\""
                        + (names.isEmpty() ? ". Make it with CREATE " + kind : ". There are: " + some(names)));
    }

    static void checkKind(CatalogEntry entry, Kind kind) {
        if (Kind.of(entry) != kind) {
            throw new UsageException("\"" + entry.name() + "\" is a " + entry.kind() + ", not a " + kind.word());
        }
    }

    static String some(List<String> names) {
        int shown = Math.min(names.size(), 10);
        return String.join(", ", names.subList(0, shown))
                + (shown < names.size() ? " and " + (names.size() - shown) + " more" : "");
    }

    Definition definition(CatalogEntry entry) {
        Definition known = definitions.get(entry);
        return known == null ? read(entry, warning -> {}).definition() : known;
    }

    /** Empty for anything but a stream that can be read. */
    Optional<StreamDefinition> stream(CatalogEntry entry) {
        return Kind.of(entry) == Kind.STREAM && problem(entry).isEmpty()
                ? Optional.of((StreamDefinition) definition(entry))
                : Optional.empty();
    }

    List<StreamDefinition> streamsWithHistory() {
        return catalog.all().stream().flatMap(entry -> kept(entry).stream()).toList();
    }

    /** The stream whose history an entry keeps: the entry itself, or a query's rows. Empty if it cannot be read. */
    Optional<StreamDefinition> kept(CatalogEntry entry) {
        if (Kind.of(entry) != Kind.QUERY) {
            return entry.file() != null ? Optional.empty() : stream(entry).filter(stream -> stream.history() != null);
        }
        return problem(entry).isEmpty() && planned(entry).traits().isKept()
                ? Optional.of(query(entry).stream())
                : Optional.empty();
    }

    private QueryDefinition query(CatalogEntry entry) {
        QueryDefinition known = queries.get(entry);
        if (known == null) {
            long tag = GridNames.isShared(Objects.requireNonNull(entry.plan()))
                    ? catalog.route(entry)
                            .orElseThrow(() ->
                                    new RefusedException(Reply.Failure.Kind.UNAVAILABLE, "the query is being changed"))
                            .tag()
                    : 0;
            known = QueryDefinition.of(entry.name(), planned(entry), tag);
            queries.put(entry, known);
        }
        return known;
    }

    List<StreamDefinition> pushStreams() {
        return catalog.all(Kind.STREAM).stream()
                .filter(entry -> entry.file() == null)
                .flatMap(entry -> stream(entry).stream())
                .filter(StreamDefinition::isPushed)
                .toList();
    }

    /** Reads the entry's file, if it has one. Messages call that what the statement does. */
    Reading read(CatalogEntry entry, Consumer<String> warnings) {
        Statement statement = parse(entry);
        Path file = entry.file() == null ? null : site.dir().root().resolve(entry.file());
        try {
            if (file != null) {
                site.dir().checkAnswers();
            }
            Reading reading;
            Optional<Contents> written =
                    new Uploads(site.dir()).contentsOf(entry).map(ContentsFile::read);
            if (written.isPresent()) {
                reading = new Reading(written.get().definition(), member -> publish(written.get(), member));
            } else if (statement instanceof Statement.CreateLayer create) {
                LayerDefinition.Read read = LayerDefinition.read(
                        create,
                        Objects.requireNonNull(file),
                        entry.dialect() == CatalogEntry.FIRST_DIALECT ? LongEdges.STRAIGHT : LongEdges.UNSTATED,
                        warning -> warnings.accept(plain(warning)));
                reading = new Reading(
                        read.definition(), member -> new LayerStore(member).publish(entry.name(), read.layer()));
            } else if (statement instanceof Statement.CreateTable create) {
                TableDefinition.Read read = TableDefinition.read(
                        create, Objects.requireNonNull(file), warning -> warnings.accept(plain(warning)));
                reading = new Reading(
                        read.definition(), member -> new TableStore(member).publish(entry.name(), read.table()));
            } else if (statement instanceof Statement.CreateView create) {
                reading =
                        new Reading(new ViewDefinition(create.name(), create.columns(), create.select()), member -> {});
            } else {
                reading = new Reading(
                        StreamDefinition.of((Statement.CreateStream) statement, entry.id(), entry.lineage(), file)
                                .with(
                                        entry.dialect() == CatalogEntry.FIRST_DIALECT
                                                ? EntityNames.FIRST
                                                : EntityNames.USUAL),
                        member -> {});
            }
            definitions.put(entry, reading.definition());
            return reading;
        } catch (InputException e) {
            throw plain(e);
        }
    }

    private static void publish(Contents contents, HazelcastInstance member) {
        if (contents instanceof Contents.OfLayer layer) {
            new LayerStore(member).publish(layer.definition().name(), Layer.of(layer.features()));
        } else {
            new TableStore(member).publish(contents.definition().name(), ((Contents.OfTable) contents).table());
        }
    }

    /** Of a query that shares a plan, this is that plan, which lacks the query's literals. */
    Planned planned(CatalogEntry query) {
        String id = Objects.requireNonNull(query.plan());
        if (GridNames.isShared(id) && !id.equals(query.name())) {
            CatalogEntry plan = Optional.ofNullable(sharedPlans.get(id))
                    .or(() -> catalog.findPlan(id))
                    .orElseThrow(
                            () -> new RefusedException(Reply.Failure.Kind.UNAVAILABLE, "the query is being changed"));
            sharedPlans.put(id, plan);
            return planned(plan);
        }
        Planned known = plans.get(query);
        if (known == null) {
            known = plan(query, this);
            plans.put(query, known);
        }
        return known;
    }

    /** Those that can run. */
    List<CatalogEntry> sharedPlans() {
        return catalog.all(Kind.QUERY).stream()
                .filter(query ->
                        GridNames.isShared(query.name()) && problem(query).isEmpty())
                .toList();
    }

    /** It answers from memory, so it knows only the queries that this member has planned. For several it is {@code *}. */
    Optional<String> queryOfPlan(String plan) {
        if (GridNames.isShared(plan)) {
            return catalog.routes().known().ofPlan(plan).stream()
                    .limit(2)
                    .map(route -> route.entry().name())
                    .reduce((one, another) -> "*");
        }
        return plans.keySet().stream()
                .filter(query -> plan.equals(query.plan()))
                .map(CatalogEntry::name)
                .findAny();
    }

    static Planned plan(CatalogEntry query, Schema schema) {
        String id = Objects.requireNonNull(query.plan());
        Planned alone = Planner.planStored(id, parse(query), schema);
        return GridNames.isShared(id)
                ? Sharing.of(alone)
                        .orElseThrow(() -> new UsageException("the query can no longer share a plan. Create it again"))
                        .planned()
                : alone;
    }

    /** Why an entry cannot be used, as when its file was removed from the data-dir. It can still be dropped. */
    Optional<String> problem(CatalogEntry entry) {
        try {
            if (Kind.of(entry) == Kind.QUERY) {
                planned(entry);
            } else {
                definition(entry);
            }
            return Optional.empty();
        } catch (InputException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** The queries or the views that read a name, directly or through views, also those that cannot be planned now. */
    List<CatalogEntry> usersOf(String name, Kind kind) {
        Set<String> names = new HashSet<>(Set.of(name));
        List<CatalogEntry> views = catalog.all(Kind.VIEW);
        for (int known = 0; known < names.size(); ) {
            known = names.size();
            views.stream().filter(view -> reads(view, names)).forEach(view -> names.add(view.name()));
        }
        return catalog.all(kind).stream().filter(user -> reads(user, names)).toList();
    }

    /** All names that a query or a view reads directly. */
    Set<String> namesInUse() {
        return catalog.all().stream()
                .filter(entry -> Kind.of(entry) == Kind.QUERY || Kind.of(entry) == Kind.VIEW)
                .flatMap(user -> uses(user).stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    private boolean reads(CatalogEntry user, Set<String> names) {
        return uses(user).stream().anyMatch(names::contains);
    }

    private List<String> uses(CatalogEntry user) {
        Statement statement = Kind.of(user) == Kind.VIEW ? ((ViewDefinition) definition(user)).select() : parse(user);
        return uses(statement);
    }

    /** The names that a CREATE QUERY or a SELECT reads. */
    static List<String> uses(Statement query) {
        return (query instanceof Statement.CreateQuery create ? create.select() : (Statement.Select) query).uses();
    }

    void retain(Set<String> ids) {
        definitions.keySet().removeIf(entry -> !ids.contains(entry.id()));
        sharedPlans.values().removeIf(plan -> !ids.contains(plan.id()));
        plans.keySet().removeIf(query -> !ids.contains(query.id()));
        queries.keySet().removeIf(query -> !ids.contains(query.id()));
    }

    InputException plain(InputException failure) {
        String message = plain(String.valueOf(failure.getMessage()));
        return failure instanceof UsageException ? new UsageException(message) : new InputException(message, failure);
    }

    /** Says what a reader said in the terms of SQL: without the folder of an upload, and with options for flags. */
    String plain(String message) {
        return Options.inPlaceOfFlags(new Uploads(site.dir()).withoutFolders(message));
    }

    static Heading heading(List<Column> columns, @Nullable String layer) {
        return new Heading(
                columns.stream().map(Column::name).toList(),
                columns.stream().map(column -> column.type().name()).toList(),
                layer);
    }

    static Heading heading(Planned planned) {
        return heading(planned.plan().columns(), planned.layer());
    }

    static Statement parse(CatalogEntry entry) {
        return Statements.parse(entry.sql(), List.of()).get(0);
    }
}
