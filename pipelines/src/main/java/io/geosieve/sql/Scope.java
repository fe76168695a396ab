package io.geosieve.sql;

import io.geosieve.error.UsageException;
import io.geosieve.expr.Expr;
import io.geosieve.format.points.field.Excerpt;
import io.geosieve.plan.Stored;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The relations that a part of a query can see, and which of their columns a name means. */
final class Scope {
    private static final Set<String> ROLES = Set.of("time", "lon", "lat");

    /** The alias is empty for a subquery that has none. */
    record Entry(String alias, Relation relation) {}

    private final Analysis analysis;
    private final Subqueries subqueries;
    private final List<Entry> entries = new ArrayList<>();

    Scope(Analyzer analyzer) {
        this.analysis = analyzer.analysis();
        this.subqueries = new Subqueries(analyzer);
    }

    Analysis analysis() {
        return analysis;
    }

    Subqueries subqueries() {
        return subqueries;
    }

    ZoneId zone() {
        return analysis.zone();
    }

    List<Entry> entries() {
        return entries;
    }

    void add(Entry entry, Place at) {
        if (find(entry.alias()).isPresent()) {
            throw at.error("two relations are called " + entry.alias() + ". Give one an alias");
        }
        entries.add(entry);
    }

    /** The shape or position of the relation whose bare alias the syntax is, as in ST_Covers(z, t). */
    Optional<Expr> geometry(Syntax syntax) {
        return relation(syntax).flatMap(Relation::geometry);
    }

    /** The time of the relation that the syntax names, or else of the only one that has a time. */
    Optional<Expr> time(Syntax syntax) {
        List<Expr> times = relation(syntax)
                .map(Stream::of)
                .orElseGet(() -> entries.stream().map(Entry::relation))
                .flatMap(relation -> relation.role(Role.TIME).stream())
                .toList();
        return times.size() == 1 ? Optional.of(times.get(0)) : Optional.empty();
    }

    Optional<Expr> regionId(Syntax syntax) {
        return relation(syntax).flatMap(relation -> relation.role(Role.REGION_ID));
    }

    /** The names that a star stands for. A layer's shape is among them only where the layer stands alone. */
    List<Syntax.Name> expand(Syntax.Star star) {
        String alias = star.relation();
        if (entries.isEmpty()) {
            throw star.at().error("* needs a FROM");
        }
        List<Syntax.Name> names = new ArrayList<>();
        for (Entry entry :
                alias == null ? entries : List.of(find(alias).orElseThrow(() -> noRelation(alias, star.at())))) {
            Namespace columns = entry.relation().columns();
            if (columns.isOpen()) {
                throw star.at()
                        .error("* needs the stream's columns, and "
                                + columns.origin().orElseThrow().stream().name()
                                + " declares none. Name them here, or in its option columns");
            }
            List<String> listed = new ArrayList<>(columns.names());
            if (entries.size() == 1
                    && columns.called("geometry").isEmpty()
                    && entry.relation().node() instanceof Stored
                    && !columns.guessed("geometry").isEmpty()) {
                listed.add("geometry");
            }
            listed.forEach(name -> names.add(new Syntax.Name(List.of(qualifier(entry), name), star.at())));
        }
        return names;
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
    Expr resolve(Syntax.Name name, Collection<String> others) {
        List<Expr> found = has(name) ? candidates(name, false) : candidates(name, true);
        if (found.size() > 1) {
            throw name.at()
                    .error(Excerpt.of(name.dotted())
                            + " fits several columns. Put the alias of its relation before it, as in "
                            + entries.get(entries.size() - 1).alias() + "." + name.last());
        }
        if (found.isEmpty()) {
            throw unknown(name, others);
        }
        return found.get(0);
    }

    /** A relation without an alias goes by one that no statement can spell. */
    private String qualifier(Entry entry) {
        return entry.alias().isEmpty() ? "#" + (entries.indexOf(entry) + 1) : entry.alias();
    }

    private Optional<Entry> find(String alias) {
        return entries.stream()
                .filter(entry -> qualifier(entry).equalsIgnoreCase(alias))
                .findFirst();
    }

    private Optional<Relation> relation(Syntax syntax) {
        return syntax instanceof Syntax.Name name ? find(name.dotted()).map(Entry::relation) : Optional.empty();
    }

    private Optional<Entry> qualified(Syntax.Name name) {
        return name.path().size() > 1 ? find(name.path().get(0)) : Optional.empty();
    }

    private List<Expr> candidates(Syntax.Name name, boolean guessing) {
        Optional<Entry> owner = qualified(name);
        String column = owner.isPresent()
                ? String.join(".", name.path().subList(1, name.path().size()))
                : name.dotted();
        List<Entry> asked = owner.map(List::of).orElse(entries);
        if (!guessing && ROLES.contains(column.toLowerCase(Locale.ROOT))) {
            // A stream's roles come before the columns of its layers and tables.
            List<Expr> roles = asked.stream()
                    .filter(entry -> !entry.relation().isStatic())
                    .flatMap(entry -> entry.relation().columns().called(column).stream())
                    .toList();
            if (!roles.isEmpty()) {
                return roles;
            }
        }
        if (guessing
                && owner.isEmpty()
                && asked.stream().anyMatch(entry -> entry.relation().columns().isOpen())) {
            asked = asked.stream().filter(entry -> !entry.relation().isStatic()).toList();
        }
        return asked.stream()
                .map(entry -> entry.relation().columns())
                .flatMap(columns -> (guessing ? columns.guessed(column) : columns.called(column)).stream())
                .toList();
    }

    private UsageException unknown(Syntax.Name name, Collection<String> others) {
        if (relation(name).isPresent() && geometry(name).isEmpty()) {
            return name.at()
                    .error(
                            Excerpt.of(name.dotted())
                                    + " is a relation without a position or shape. For one, select both lon and lat, or geometry");
        }
        Optional<Entry> owner = qualified(name);
        List<Entry> asked = owner.map(List::of).orElse(entries);
        if (name.path().size() > 1
                && owner.isEmpty()
                && Nearest.of(
                                name.dotted(),
                                asked.stream()
                                        .flatMap(entry -> entry.relation().columns().names().stream())
                                        .filter(each -> each.contains("."))
                                        .toList())
                        .isEmpty()) {
            return noRelation(name.path().get(0), name.at());
        }
        Set<String> valid = new LinkedHashSet<>(owner.isPresent() ? List.of() : others);
        for (Entry entry : asked) {
            String prefix = owner.isPresent() ? entry.alias() + "." : "";
            entry.relation().columns().names().forEach(column -> valid.add(prefix + column));
            if (entry.relation().columns() instanceof StreamColumns) {
                Stream.of("time", "lon", "lat").forEach(role -> valid.add(prefix + role));
            }
        }
        return name.at()
                .error("there is no column " + Excerpt.of(name.dotted()) + "." + Nearest.hint(name.dotted(), valid));
    }

    private UsageException noRelation(String alias, Place at) {
        return at.error("no relation here is called " + Excerpt.of(alias) + "."
                + Nearest.hint(
                        alias,
                        entries.stream()
                                .map(Entry::alias)
                                .filter(each -> !each.isEmpty())
                                .toList())
                + (subqueries.isWithinOne() ? " A subquery cannot see the query around it; join it in FROM." : ""));
    }
}
