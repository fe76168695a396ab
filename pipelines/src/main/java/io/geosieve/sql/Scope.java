package io.geosieve.sql;

import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.expr.Source;
import io.geosieve.read.ValueType;
import io.geosieve.read.points.ReadOptions;
import io.geosieve.read.points.field.Excerpt;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The relations that a part of a query can see, and which of their columns a name means. */
final class Scope {
    static final Expr.Input TIME = Expr.Input.of(Source.TIME, ValueType.TIME);
    static final Expr.Input LON = Expr.Input.of(Source.LON, ValueType.NUMBER);
    static final Expr.Input LAT = Expr.Input.of(Source.LAT, ValueType.NUMBER);
    static final Expr.Input REGION_ID = Expr.Input.of(Source.REGION_ID, ValueType.TEXT);

    private static final Map<String, Expr.Input> ROLES = Map.of("time", TIME, "lon", LON, "lat", LAT);

    /** A table's number counts the joined tables before it. */
    record Relation(String alias, Definition definition, int number) {}

    private final List<Relation> relations = new ArrayList<>();
    private final StreamDefinition stream;

    Scope(String alias, StreamDefinition stream) {
        this.stream = stream;
        relations.add(new Relation(alias, stream, 0));
    }

    StreamDefinition stream() {
        return stream;
    }

    ZoneId zone() {
        return stream.options().zone();
    }

    /** The position or shape of the relation whose bare alias this is. */
    Optional<Expr> geometry(Syntax syntax) {
        return names(syntax, StreamDefinition.class) ? Optional.of(Expr.Call.point(LON, LAT)) : Optional.empty();
    }

    /** The id of the region of the layer whose bare alias this is. */
    Optional<Expr> regionId(Syntax syntax) {
        return names(syntax, LayerDefinition.class) ? Optional.of(REGION_ID) : Optional.empty();
    }

    void add(Relation relation, Place at) {
        if (relation(relation.alias()).isPresent()) {
            throw at.error("two relations are called " + relation.alias() + ". Give one an alias");
        }
        relations.add(relation);
    }

    void remove(Relation relation) {
        relations.remove(relation);
    }

    Optional<Relation> relation(String alias) {
        return relations.stream()
                .filter(relation -> relation.alias().equalsIgnoreCase(alias))
                .findFirst();
    }

    /** Whether the syntax is the bare alias of this kind of relation, as in ST_Covers(z, t). */
    boolean names(Syntax syntax, Class<? extends Definition> kind) {
        return syntax instanceof Syntax.Name name
                && relation(name.dotted())
                        .filter(relation -> kind.isInstance(relation.definition()))
                        .isPresent();
    }

    /** The relations that a star stands for. */
    List<Relation> relations(Syntax.Star star) {
        String alias = star.relation();
        return alias == null ? relations : List.of(relation(alias).orElseThrow(() -> noRelation(alias, star.at())));
    }

    /** Whether a relation is known to have the column. */
    boolean has(Syntax.Name name) {
        return !candidates(name, false).isEmpty();
    }

    boolean isNow(Syntax syntax) {
        return syntax instanceof Syntax.Name name
                ? name.dotted().equalsIgnoreCase("now") && !has(name)
                : syntax instanceof Syntax.Apply call
                        && call.function().equals("NOW")
                        && call.arguments().isEmpty();
    }

    /** {@code others} are further names that would be valid here. */
    Expr.Input resolve(Syntax.Name name, Collection<String> others) {

        List<Expr.Input> found = has(name) ? candidates(name, false) : candidates(name, true);
        if (found.size() > 1) {
            throw name.at()
                    .error(Excerpt.of(name.dotted())
                            + " fits several columns. Put the alias of its relation before it, as in "
                            + relations.get(relations.size() - 1).alias() + "." + name.last());
        }
        if (found.isEmpty()) {
            throw unknown(name, others);
        }
        return found.get(0);
    }

    private List<Expr.Input> candidates(Syntax.Name name, boolean guessing) {
        Optional<Relation> qualifier = qualifier(name);
        String column = qualifier.isPresent()
                ? String.join(".", name.path().subList(1, name.path().size()))
                : name.dotted();
        Expr.Input role = ROLES.get(column.toLowerCase(Locale.ROOT));
        if (role != null
                && qualifier
                        .map(relation -> relation.definition() instanceof StreamDefinition)
                        .orElse(true)) {
            return List.of(role);
        }
        if (guessing
                && column.equalsIgnoreCase("id")
                && qualifier
                        .filter(relation -> relation.definition() instanceof LayerDefinition)
                        .isPresent()) {
            // GeoJSON and KML keep a feature's id outside its properties.
            return List.of(REGION_ID);
        }
        return qualifier.map(List::of).orElse(relations).stream()
                .flatMap(relation -> guessing ? guess(relation, column) : columns(relation, column))
                .toList();
    }

    private Optional<Relation> qualifier(Syntax.Name name) {
        return name.path().size() > 1 ? relation(name.path().get(0)) : Optional.empty();
    }

    private Stream<Expr.Input> columns(Relation relation, String name) {
        if (relation.definition() instanceof StreamDefinition) {
            return stream.header().called(name).stream().map(this::streamColumn);
        }
        Source source = relation.definition() instanceof LayerDefinition ? Source.PROPERTY : Source.TABLE;
        return relation.definition().fields().stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .map(field -> new Expr.Input(source, field.name(), relation.number(), field.type()));
    }

    /** What a name means if no relation lists it. */
    private Stream<Expr.Input> guess(Relation relation, String name) {
        if (!(relation.definition() instanceof StreamDefinition)) {
            return Stream.empty();
        }
        String column = name.equalsIgnoreCase("entity")
                ? stream.entity()
                : name.equalsIgnoreCase("altitude") ? stream.options().altitude() : null;
        String meant = Objects.requireNonNullElse(column, name);
        return stream.header().names().isEmpty() ? Stream.of(streamColumn(meant)) : columns(relation, meant);
    }

    private Expr.Input streamColumn(String column) {
        ReadOptions options = stream.options();
        ValueType type = stream.typeOf(column);
        return type == ValueType.TIME && stream.is(column, options.time())
                ? TIME
                : new Expr.Input(Source.FIELD, column, 0, type);
    }

    private UsageException unknown(Syntax.Name name, Collection<String> others) {
        Optional<Relation> qualifier = qualifier(name);
        if (name.path().size() > 1
                && qualifier.isEmpty()
                && Nearest.of(name.dotted(), stream.header().names()).isEmpty()) {
            return noRelation(name.path().get(0), name.at());
        }
        Set<String> valid = new LinkedHashSet<>(qualifier.isPresent() ? List.of() : others);
        for (Relation relation : qualifier.map(List::of).orElse(relations)) {
            String prefix = qualifier.isPresent() ? relation.alias() + "." : "";
            relation.definition().fields().forEach(field -> valid.add(prefix + field.name()));
            if (relation.definition() instanceof StreamDefinition) {
                Stream.of("time", "lon", "lat").forEach(role -> valid.add(prefix + role));
            }
        }
        return name.at()
                .error("there is no column " + Excerpt.of(name.dotted()) + "." + Nearest.hint(name.dotted(), valid));
    }

    private UsageException noRelation(String alias, Place at) {
        return at.error("no relation here is called " + Excerpt.of(alias) + "."
                + Nearest.hint(alias, relations.stream().map(Relation::alias).toList()));
    }
}
